<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>io.cqlens</groupId>
    <artifactId>cqlens</artifactId>
    <version>0.1.0</version>
  </parent>

  <artifactId>cqlens-core</artifactId>
  <description>The model, CQL parser, redaction, rules, fold and judge. No I/O.</description>

  <dependencies>
    <dependency>
      <groupId>com.fasterxml.jackson.core</groupId>
      <artifactId>jackson-databind</artifactId>
    </dependency>
    <dependency>
      <groupId>com.fasterxml.jackson.dataformat</groupId>
      <artifactId>jackson-dataformat-smile</artifactId>
    </dependency>
    <dependency>
      <groupId>com.google.guava</groupId>
      <artifactId>guava</artifactId>
    </dependency>
    <dependency>
      <groupId>com.datadoghq</groupId>
      <artifactId>sketches-java</artifactId>
      <version>0.8.3</version>
    </dependency>
    <dependency>
      <groupId>org.apache.commons</groupId>
      <artifactId>commons-csv</artifactId>
    </dependency>
    <dependency>
      <groupId>org.apache.commons</groupId>
      <artifactId>commons-text</artifactId>
    </dependency>
    <dependency>
      <groupId>org.apache.cassandra</groupId>
      <artifactId>java-driver-core</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>io.cqlens</groupId>
      <artifactId>cqlens-testkit</artifactId>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <resources>
      <resource>
        <directory>src/main/resources</directory>
      </resource>
      <resource>
        <!-- A rule's page in docs/ is also what `explain` and the reports show. -->
        <directory>${project.basedir}/../docs/rules</directory>
        <targetPath>io/cqlens/core/rules/all/docs</targetPath>
        <includes>
          <include>*.md</include>
        </includes>
        <excludes>
          <exclude>README.md</exclude>
        </excludes>
      </resource>
    </resources>
  </build>
</project>
