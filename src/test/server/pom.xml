<?xml version="1.0" encoding="UTF-8"?>
<!-- What the demo and the tests run as other processes. It is a project apart, so that nothing of the plugin
     reaches a server except through its jar. linkpred.server.Artifacts resolves it and sets neo4j.version. -->
<project xmlns="http://maven.apache.org/POM/4.0.0"
         xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 http://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <groupId>linkpred</groupId>
  <artifactId>test-server</artifactId>
  <version>0</version>
  <packaging>pom</packaging>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-dependency-plugin</artifactId>
        <version>3.11.0</version>
      </plugin>
    </plugins>
  </build>

  <profiles>
    <profile>
      <id>server</id>
      <dependencies>
        <dependency>
          <groupId>org.neo4j</groupId>
          <artifactId>neo4j</artifactId>
          <version>${neo4j.version}</version>
          <exclusions>
            <!-- Only the import of Parquet files needs it, and the version that 2026.10 names does not resolve. -->
            <exclusion>
              <groupId>blue.strategic.parquet</groupId>
              <artifactId>parquet-floor</artifactId>
            </exclusion>
          </exclusions>
        </dependency>
        <dependency>
          <groupId>org.neo4j.app</groupId>
          <artifactId>neo4j-server</artifactId>
          <version>${neo4j.version}</version>
          <exclusions>
            <exclusion>
              <groupId>blue.strategic.parquet</groupId>
              <artifactId>parquet-floor</artifactId>
            </exclusion>
          </exclusions>
        </dependency>
        <!-- Of this and of cypher-shell, Maven Central has nothing later. -->
        <dependency>
          <groupId>org.neo4j.client</groupId>
          <artifactId>neo4j-browser</artifactId>
          <version>5.24.0</version>
        </dependency>
      </dependencies>
    </profile>
    <profile>
      <id>shell</id>
      <dependencies>
        <dependency>
          <groupId>org.neo4j</groupId>
          <artifactId>cypher-shell</artifactId>
          <version>5.26.30</version>
        </dependency>
      </dependencies>
    </profile>
  </profiles>
</project>
