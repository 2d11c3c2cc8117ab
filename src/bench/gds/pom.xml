<?xml version="1.0" encoding="UTF-8"?>
<!-- GDS, a peer that the benchmark runs in a server of its own. It is GPL: it never reaches the jar or our class path. -->
<project xmlns="http://maven.apache.org/POM/4.0.0"
         xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 http://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <groupId>linkpred</groupId>
  <artifactId>gds-peer</artifactId>
  <version>0</version>
  <packaging>pom</packaging>

  <properties>
    <!-- Held back: it is for Neo4j 5.26, but the later releases do not resolve whole. -->
    <gds.version>2.13.9</gds.version>
  </properties>

  <dependencies>
    <dependency>
      <groupId>org.neo4j.gds</groupId>
      <artifactId>proc</artifactId>
      <version>${gds.version}</version>
    </dependency>
    <dependency>
      <groupId>org.neo4j.gds</groupId>
      <artifactId>opengds-extension</artifactId>
      <version>${gds.version}</version>
    </dependency>
    <dependency>
      <groupId>org.neo4j.gds</groupId>
      <artifactId>open-write-services</artifactId>
      <version>${gds.version}</version>
    </dependency>
    <dependency>
      <groupId>org.neo4j.gds</groupId>
      <artifactId>proc-sysinfo</artifactId>
      <version>${gds.version}</version>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-dependency-plugin</artifactId>
        <version>3.11.0</version>
      </plugin>
    </plugins>
  </build>
</project>
