package linkpred;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import java.util.List;
import org.junit.jupiter.api.Test;

class ArchitectureTest {
    private static final List<String> TOP_DOWN = List.of(
            "procedure",
            "store",
            "explain",
            "learn",
            "feature",
            "evaluate",
            "rank",
            "measure",
            "linalg",
            "score",
            "graph",
            "run");

    private static final JavaClasses PLUGIN = new ClassFileImporter()
            .withImportOption(new ImportOption.DoNotIncludeTests())
            .importPackages("linkpred");

    @Test
    void everyClassIsInAListedPackage() {
        classes().should().resideInAnyPackage(packages(0, TOP_DOWN.size())).check(PLUGIN);
    }

    @Test
    void importsPointDownTheList() {
        for (int level = 1; level < TOP_DOWN.size(); level++) {
            noClasses()
                    .that()
                    .resideInAnyPackage(packages(level, TOP_DOWN.size()))
                    .should()
                    .dependOnClassesThat()
                    .resideInAnyPackage(packages(0, level))
                    .check(PLUGIN);
        }
    }

    /** Each sub-package is a slice of its own, apart from its parent. */
    @Test
    void noPackagesDependOnEachOtherInACycle() {
        slices().matching("linkpred.(**)").should().beFreeOfCycles().check(PLUGIN);
    }

    @Test
    void linearAlgebraKnowsNothingOfScores() {
        noClasses()
                .that()
                .resideInAPackage("linkpred.linalg..")
                .should()
                .dependOnClassesThat()
                .resideInAPackage("linkpred.score..")
                .check(PLUGIN);
    }

    @Test
    void onlyTheFirstTwoPackagesKnowNeo4j() {
        noClasses()
                .that()
                .resideOutsideOfPackages(packages(0, 2))
                .should()
                .dependOnClassesThat()
                .resideInAPackage("org.neo4j..")
                .check(PLUGIN);
    }

    @Test
    void noClassIsNamedForHavingNoJob() {
        noClasses().should().haveNameMatching(".*(Facade|Manager|Utils?)").check(PLUGIN);
    }

    private static String[] packages(int from, int to) {
        return TOP_DOWN.subList(from, to).stream()
                .map(name -> "linkpred." + name + "..")
                .toArray(String[]::new);
    }
}
