<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>io.cqlens</groupId>
    <artifactId>cqlens</artifactId>
    <version>0.1.0</version>
  </parent>

  <artifactId>cqlens-probe</artifactId>
  <description>The jar that Cassandra loads, and the format of the ring that it writes.</description>

  <properties>
    <!-- Cassandra 4.0 and 4.1 run on Java 8. -->
    <maven.compiler.release>8</maven.compiler.release>
    <maven.compiler.testRelease>17</maven.compiler.testRelease>
    <!-- In place of @NullMarked, which javac warns of when it compiles for Java 8. -->
    <nullaway.scope>AnnotatedPackages=io.cqlens.probe</nullaway.scope>
  </properties>

  <!-- The node provides all of these, and the annotations are not needed at run time. -->
  <dependencies>
    <dependency>
      <!-- The oldest supported line, so that nothing newer is called by mistake. -->
      <groupId>org.apache.cassandra</groupId>
      <artifactId>cassandra-all</artifactId>
      <version>4.0.19</version>
      <scope>provided</scope>
      <exclusions>
        <exclusion>
          <groupId>*</groupId>
          <artifactId>*</artifactId>
        </exclusion>
      </exclusions>
    </dependency>
    <dependency>
      <groupId>org.slf4j</groupId>
      <artifactId>slf4j-api</artifactId>
      <scope>provided</scope>
    </dependency>
    <dependency>
      <groupId>org.jspecify</groupId>
      <artifactId>jspecify</artifactId>
      <version>1.0.1</version>
      <scope>provided</scope>
    </dependency>
    <dependency>
      <groupId>org.slf4j</groupId>
      <artifactId>slf4j-simple</artifactId>
      <version>2.0.20</version>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <finalName>cqlens-probe</finalName>
    <plugins>
      <plugin>
        <artifactId>maven-jar-plugin</artifactId>
        <configuration>
          <archive>
            <manifestEntries>
              <Premain-Class>io.cqlens.probe.Probe</Premain-Class>
            </manifestEntries>
          </archive>
        </configuration>
      </plugin>
    </plugins>
  </build>
</project>
