package dev.daybook.tests;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;

import com.google.common.collect.Maps;
import com.google.common.collect.Sets;
import com.google.common.graph.GraphBuilder;
import com.google.common.graph.Graphs;
import com.google.common.graph.ImmutableGraph;
import com.tngtech.archunit.base.DescribedPredicate;
import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class ModuleDirectionsTest {
    /** A module may use those that it leads to. No edge leads to a format: those are found at run time. */
    private static final ImmutableGraph<String> MAY_USE = GraphBuilder.directed()
            .<String>immutable()
            .putEdge("rules", "planner")
            .putEdge("adapters/substrait", "planner")
            .putEdge("runtime/cli", "adapters/substrait")
            .putEdge("adapters/api", "planner")
            .putEdge("adapters/parquet", "adapters/api")
            .putEdge("adapters/spreadsheet", "adapters/api")
            .putEdge("adapters/database", "adapters/api")
            .putEdge("adapters/spark", "planner")
            .putEdge("runtime/engine", "rules")
            .putEdge("runtime/engine", "adapters/api")
            .putEdge("runtime/core", "runtime/engine")
            .putEdge("runtime/jdbc", "runtime/core")
            .putEdge("runtime/cli", "runtime/jdbc")
            .putEdge("runtime/jdbc", "runtime/driver")
            .build();

    private static final Map<String, Path> BUILT =
            Maps.filterKeys(Checkout.inEachModule("target/classes"), module -> !module.equals("sql-tests"));
    private static final JavaClasses CLASSES = new ClassFileImporter().importPaths(BUILT.values());

    static Set<String> modules() {
        return BUILT.keySet();
    }

    private static DescribedPredicate<JavaClass> in(Set<String> modules) {
        List<Path> folders = modules.stream().map(BUILT::get).toList();
        return DescribedPredicate.describe(
                "are in " + modules,
                type -> type.getSource()
                        .map(source -> source.getUri())
                        .filter(uri -> uri.getScheme().equals("file"))
                        .filter(uri -> folders.stream().anyMatch(Path.of(uri)::startsWith))
                        .isPresent());
    }

    @ParameterizedTest
    @MethodSource("modules")
    void aModuleUsesOnlyThoseBelowIt(String module) {
        Set<String> forbidden = Sets.difference(modules(), Graphs.reachableNodes(MAY_USE, module));

        noClasses()
                .that(in(Set.of(module)))
                .should()
                .dependOnClassesThat(in(forbidden))
                .check(CLASSES);
    }

    @Test
    void theOracleIsNoPartOfTheProduct() {
        noClasses()
                .should()
                .dependOnClassesThat()
                .resideInAPackage("org.duckdb..")
                .check(CLASSES);
    }
}
