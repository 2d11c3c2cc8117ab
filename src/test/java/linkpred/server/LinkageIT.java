package linkpred.server;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.jar.JarEntry;
import java.util.jar.JarFile;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.Handle;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.InvokeDynamicInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;

/** The JVM finds a changed Neo4j internal only when its line runs. This looks up every one, on rare paths too. */
class LinkageIT {
    private record Member(String owner, String name, String descriptor) {}

    @Test
    void everyMemberOfNeo4jThatTheJarUsesExistsInThisRelease() throws IOException {
        List<URL> jars = new ArrayList<>();
        for (Path jar : Artifacts.server(Installation.VERSION)) {
            jars.add(jar.toUri().toURL());
        }
        try (var plugin = new JarFile(Artifacts.plugin(Path.of(".")).toFile());
                var neo4j = new URLClassLoader(jars.toArray(URL[]::new), ClassLoader.getPlatformClassLoader())) {
            List<Member> used = new ArrayList<>();
            for (JarEntry entry : plugin.stream().toList()) {
                if (entry.getName().endsWith(".class")) {
                    read(plugin.getInputStream(entry)).methods.stream()
                            .flatMap(method -> Arrays.stream(method.instructions.toArray()))
                            .flatMap(LinkageIT::members)
                            .filter(member -> member.owner().startsWith("org/neo4j/"))
                            .forEach(used::add);
                }
            }
            assertThat(used.stream().distinct()).isNotEmpty().allMatch(member -> has(neo4j, member.owner(), member));
        }
    }

    @Test
    void everyClassInTheJarIsUnderOurOwnName() throws IOException {
        try (var plugin = new JarFile(Artifacts.plugin(Path.of(".")).toFile())) {
            assertThat(plugin.stream().map(JarEntry::getName).filter(name -> name.endsWith(".class")))
                    .isNotEmpty()
                    .allMatch(name -> name.startsWith("linkpred/"));
        }
    }

    private static Stream<Member> members(AbstractInsnNode instruction) {
        if (instruction instanceof MethodInsnNode call) {
            return Stream.of(new Member(call.owner, call.name, call.desc));
        }
        if (instruction instanceof FieldInsnNode field) {
            return Stream.of(new Member(field.owner, field.name, field.desc));
        }
        if (instruction instanceof InvokeDynamicInsnNode lambda) {
            return Arrays.stream(lambda.bsmArgs)
                    .filter(Handle.class::isInstance)
                    .map(Handle.class::cast)
                    .map(handle -> new Member(handle.getOwner(), handle.getName(), handle.getDesc()));
        }
        return Stream.empty();
    }

    private static boolean has(ClassLoader neo4j, String className, Member member) {
        InputStream bytes = neo4j.getResourceAsStream(className + ".class");
        if (bytes == null) {
            return false;
        }
        ClassNode type = read(bytes);
        return Stream.concat(
                                type.methods.stream().map(method -> method.name + method.desc),
                                type.fields.stream().map(field -> field.name + field.desc))
                        .anyMatch((member.name() + member.descriptor())::equals)
                || Stream.concat(Stream.ofNullable(type.superName), type.interfaces.stream())
                        .anyMatch(parent -> has(neo4j, parent, member));
    }

    private static ClassNode read(InputStream bytes) {
        try (bytes) {
            var type = new ClassNode();
            new ClassReader(bytes).accept(type, ClassReader.SKIP_DEBUG);
            return type;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
