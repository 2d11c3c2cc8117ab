package linkpred.testing;

import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import java.util.List;
import org.neo4j.procedure.Procedure;

/** Finds the plugin's entry points as a server does: by their annotations. */
public final class Plugin {
    private Plugin() {}

    public static List<Class<?>> classes() {
        return new ClassFileImporter()
                .importPackages("linkpred.procedure").stream()
                        .filter(type -> type.getMethods().stream().anyMatch(m -> m.isAnnotatedWith(Procedure.class)))
                        .<Class<?>>map(JavaClass::reflect)
                        .toList();
    }
}
