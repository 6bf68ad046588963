<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>org.airgraph</groupId>
    <artifactId>airgraph-parent</artifactId>
    <version>0.1.0</version>
  </parent>
  <artifactId>direct-query</artifactId>
  <description>The same plans as SQL on a remote engine.</description>

  <dependencies>
    <dependency>
      <groupId>org.airgraph</groupId>
      <artifactId>hypergraph-ops</artifactId>
    </dependency>
    <dependency>
      <groupId>org.airgraph</groupId>
      <artifactId>loader</artifactId>
    </dependency>
    <dependency>
      <groupId>org.airgraph</groupId>
      <artifactId>test-support</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.duckdb</groupId>
      <artifactId>duckdb_jdbc</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>io.trino</groupId>
      <artifactId>trino-jdbc</artifactId>
      <scope>test</scope>
    </dependency>
  </dependencies>
</project>
