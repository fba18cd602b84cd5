<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>io.cqlens</groupId>
    <artifactId>cqlens</artifactId>
    <version>0.1.0</version>
  </parent>

  <artifactId>cqlens-ingest</artifactId>
  <description>Log readers, schema sources, the checkpoint and the Kafka producer.</description>

  <dependencies>
    <dependency>
      <groupId>io.cqlens</groupId>
      <artifactId>cqlens-core</artifactId>
    </dependency>
    <dependency>
      <groupId>io.cqlens</groupId>
      <artifactId>cqlens-probe</artifactId>
    </dependency>
    <dependency>
      <groupId>net.openhft</groupId>
      <artifactId>chronicle-queue</artifactId>
    </dependency>
    <dependency>
      <groupId>org.apache.kafka</groupId>
      <artifactId>kafka-clients</artifactId>
    </dependency>
    <dependency>
      <groupId>org.apache.cassandra</groupId>
      <artifactId>java-driver-core</artifactId>
    </dependency>
    <dependency>
      <groupId>org.apache.commons</groupId>
      <artifactId>commons-compress</artifactId>
    </dependency>
    <dependency>
      <groupId>com.fasterxml.jackson.core</groupId>
      <artifactId>jackson-core</artifactId>
    </dependency>
    <dependency>
      <groupId>commons-io</groupId>
      <artifactId>commons-io</artifactId>
    </dependency>
    <dependency>
      <groupId>io.micrometer</groupId>
      <artifactId>micrometer-core</artifactId>
    </dependency>
    <dependency>
      <groupId>org.slf4j</groupId>
      <artifactId>slf4j-api</artifactId>
    </dependency>
    <dependency>
      <groupId>io.cqlens</groupId>
      <artifactId>cqlens-testkit</artifactId>
      <scope>test</scope>
    </dependency>
  </dependencies>
</project>
