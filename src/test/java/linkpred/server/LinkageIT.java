package linkpred.server;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.lang.classfile.ClassFile;
import java.lang.classfile.ClassModel;
import java.lang.classfile.constantpool.ClassEntry;
import java.lang.classfile.constantpool.InterfaceMethodRefEntry;
import java.lang.classfile.constantpool.MemberRefEntry;
import java.lang.classfile.constantpool.MethodRefEntry;
import java.lang.classfile.constantpool.NameAndTypeEntry;
import java.lang.classfile.constantpool.PoolEntry;
import java.lang.reflect.AccessFlag;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.jar.JarEntry;
import java.util.jar.JarFile;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** The JVM finds a changed Neo4j internal only when its line runs. This looks up every one, on rare paths too. */
class LinkageIT {
    /** Neo4j, and the library whose types its internals return. */
    private static final List<String> PROVIDED = List.of("org/neo4j/", "org/eclipse/collections/");

    @Test
    void everyClassAndMemberOfNeo4jThatTheJarUsesExistsInThisRelease() throws IOException {
        Set<String> found = new TreeSet<>();
        Set<String> missing = new TreeSet<>();
        try (var plugin = new JarFile(Artifacts.plugin(Path.of(".")).toFile());
                var neo4j = serverClassLoader()) {
            for (JarEntry entry : classes(plugin)) {
                for (PoolEntry constant : parse(plugin.getInputStream(entry)).constantPool()) {
                    switch (constant) {
                        // A nested class is listed even if only a generic signature names it, which loads nothing.
                        case ClassEntry type
                        when isProvided(type) && !type.asInternalName().contains("$") ->
                            (find(neo4j, type).isPresent() ? found : missing).add(type.asInternalName());
                        case MemberRefEntry member
                        when isProvided(member.owner()) ->
                            (links(neo4j, member) ? found : missing)
                                    .add(member.owner().asInternalName() + "." + member.name() + member.type());
                        default -> {}
                    }
                }
            }
        }
        assertThat(found).contains("org/neo4j/kernel/api/KernelTransaction");
        assertThat(missing).isEmpty();
    }

    /** A server that searches the jar for procedures may load each class, and logs a warning for one that it cannot. */
    @Test
    void everyClassInTheJarLoads() throws IOException, ClassNotFoundException {
        try (var plugin = new JarFile(Artifacts.plugin(Path.of(".")).toFile());
                var server = serverClassLoader()) {
            for (JarEntry entry : classes(plugin)) {
                String name = entry.getName().replaceFirst("\\.class$", "").replace('/', '.');
                Class<?> type = Class.forName(name, false, server);
                assertThatCode(type::getDeclaredMethods).as(name).doesNotThrowAnyException();
            }
        }
    }

    private static List<JarEntry> classes(JarFile jar) {
        return jar.stream().filter(entry -> entry.getName().endsWith(".class")).toList();
    }

    private static URLClassLoader serverClassLoader() throws IOException {
        var jars =
                new ArrayList<>(List.of(Artifacts.plugin(Path.of(".")).toUri().toURL()));
        for (Path jar : Artifacts.server(Installation.VERSION)) {
            jars.add(jar.toUri().toURL());
        }
        return new URLClassLoader(jars.toArray(URL[]::new), ClassLoader.getPlatformClassLoader());
    }

    private static boolean isProvided(ClassEntry type) {
        return PROVIDED.stream().anyMatch(type.asInternalName()::startsWith);
    }

    /** A call also fails if its class has become an interface, or the other way round. */
    private static boolean links(ClassLoader neo4j, MemberRefEntry member) {
        return find(neo4j, member.owner())
                .filter(owner -> switch (member) {
                    case InterfaceMethodRefEntry _ -> owner.flags().has(AccessFlag.INTERFACE);
                    case MethodRefEntry _ -> !owner.flags().has(AccessFlag.INTERFACE);
                    default -> true;
                })
                .filter(owner -> has(neo4j, owner, member.nameAndType()))
                .isPresent();
    }

    private static boolean has(ClassLoader neo4j, ClassModel type, NameAndTypeEntry member) {
        Stream<String> declared = Stream.concat(
                type.methods().stream().map(method -> method.methodName() + " " + method.methodType()),
                type.fields().stream().map(field -> field.fieldName() + " " + field.fieldType()));
        return declared.anyMatch((member.name() + " " + member.type())::equals)
                || Stream.concat(type.superclass().stream(), type.interfaces().stream())
                        .flatMap(parent -> find(neo4j, parent).stream())
                        .anyMatch(parent -> has(neo4j, parent, member));
    }

    private static Optional<ClassModel> find(ClassLoader neo4j, ClassEntry type) {
        return Optional.ofNullable(neo4j.getResourceAsStream(type.asInternalName() + ".class"))
                .map(LinkageIT::parse);
    }

    private static ClassModel parse(InputStream bytes) {
        try (bytes) {
            return ClassFile.of().parse(bytes.readAllBytes());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
