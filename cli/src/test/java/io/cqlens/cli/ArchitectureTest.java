package io.cqlens.cli;

import static com.tngtech.archunit.core.domain.JavaClass.Predicates.belongToAnyOf;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAnyPackage;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.Architectures.layeredArchitecture;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import java.io.File;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.FileReader;
import java.io.FileWriter;
import java.io.RandomAccessFile;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.URL;
import org.junit.jupiter.api.Test;

class ArchitectureTest {
    private static final JavaClasses PRODUCT = new ClassFileImporter()
            .withImportOption(ImportOption.Predefined.DO_NOT_INCLUDE_TESTS)
            .importPackages(
                    "io.cqlens.probe",
                    "io.cqlens.core",
                    "io.cqlens.ingest",
                    "io.cqlens.analyzer",
                    "io.cqlens.report",
                    "io.cqlens.sinks",
                    "io.cqlens.server",
                    "io.cqlens.cli");

    @Test
    void eachModuleUsesOnlyThoseBelowIt() {
        layeredArchitecture()
                .consideringOnlyDependenciesInLayers()
                .layer("probe")
                .definedBy("io.cqlens.probe..")
                .layer("core")
                .definedBy("io.cqlens.core..")
                .layer("ingest")
                .definedBy("io.cqlens.ingest..")
                .layer("analyzer")
                .definedBy("io.cqlens.analyzer..")
                .layer("report")
                .definedBy("io.cqlens.report..")
                .layer("sinks")
                .definedBy("io.cqlens.sinks..")
                .layer("server")
                .definedBy("io.cqlens.server..")
                .layer("cli")
                .definedBy("io.cqlens.cli..")
                .whereLayer("core")
                .mayNotAccessAnyLayer()
                .whereLayer("probe")
                .mayNotAccessAnyLayer()
                .whereLayer("ingest")
                .mayOnlyAccessLayers("core", "probe")
                .whereLayer("analyzer")
                .mayOnlyAccessLayers("core")
                .whereLayer("report")
                .mayOnlyAccessLayers("core")
                .whereLayer("sinks")
                .mayOnlyAccessLayers("core", "report")
                .whereLayer("cli")
                .mayNotBeAccessedByAnyLayer()
                .check(PRODUCT);
    }

    @Test
    void noPackagesFormACycle() {
        slices().matching("io.cqlens.(**)").should().beFreeOfCycles().check(PRODUCT);
    }

    @Test
    void onlyTheTopologyUsesTheMigration() {
        noClasses()
                .that()
                .resideOutsideOfPackages("io.cqlens.analyzer.streams", "io.cqlens.analyzer.migration..")
                .should()
                .dependOnClassesThat()
                .resideInAPackage("io.cqlens.analyzer.migration..")
                .check(PRODUCT);
    }

    @Test
    void noTwoClassesShareAName() {
        assertThat(PRODUCT.stream()
                        .filter(JavaClass::isTopLevelClass)
                        .map(JavaClass::getSimpleName)
                        .filter(name -> !name.equals("package-info")))
                .doesNotHaveDuplicates();
    }

    @Test
    void coreDoesNoInputOrOutput() {
        noClasses()
                .that()
                .resideInAPackage("io.cqlens.core..")
                .should()
                .dependOnClassesThat(resideInAnyPackage(
                                "java.nio.file..",
                                "java.nio.channels..",
                                "java.net.http..",
                                "java.sql..",
                                "java.util.logging..",
                                "org.slf4j..")
                        .or(belongToAnyOf(
                                File.class,
                                FileInputStream.class,
                                FileOutputStream.class,
                                FileReader.class,
                                FileWriter.class,
                                RandomAccessFile.class,
                                Socket.class,
                                ServerSocket.class,
                                URL.class,
                                ProcessBuilder.class)))
                .orShould()
                .accessField(System.class, "in")
                .orShould()
                .accessField(System.class, "out")
                .orShould()
                .accessField(System.class, "err")
                .orShould()
                .callMethod(InetAddress.class, "getByName", String.class)
                .check(PRODUCT);
    }

    @Test
    void whatRunsOnANodeNeedsNoLibraryThatTheAgentArchiveLacks() {
        noClasses()
                .that()
                .resideInAnyPackage(
                        "io.cqlens.core..",
                        "io.cqlens.ingest..",
                        "io.cqlens.report..",
                        "io.cqlens.cli.agent..",
                        "io.cqlens.cli",
                        "io.cqlens.cli.offline..",
                        "io.cqlens.cli.reveal..",
                        "io.cqlens.cli.config..",
                        "io.cqlens.server.health..",
                        "io.cqlens.server.settings..")
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage(
                        "kafka..",
                        "org.apache.kafka.streams..",
                        "org.opensearch..",
                        "co.elastic..",
                        "org.elasticsearch..",
                        "org.apache.http..")
                .check(PRODUCT);
    }

    @Test
    void theProbeUsesOnlyWhatCassandraProvides() {
        classes()
                .that()
                .resideInAPackage("io.cqlens.probe..")
                .should()
                .onlyDependOnClassesThat()
                .resideInAnyPackage(
                        "io.cqlens.probe..", "java..", "org.apache.cassandra..", "org.slf4j..", "org.jspecify..")
                .check(PRODUCT);
    }

    @Test
    void theAgentUsesOnlyThePartOfTheProbeThatNeedsNoCassandra() {
        noClasses()
                .that()
                .resideOutsideOfPackage("io.cqlens.probe")
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage("io.cqlens.probe", "org.apache.cassandra..")
                .check(PRODUCT);
    }

    @Test
    void theServerNeverConnectsToCassandra() {
        noClasses()
                .that()
                .resideInAnyPackage("io.cqlens.analyzer..", "io.cqlens.report..", "io.cqlens.sinks..")
                .should()
                .dependOnClassesThat()
                .resideInAPackage("com.datastax..")
                .check(PRODUCT);
    }
}
