<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.daybook</groupId>
    <artifactId>daybook</artifactId>
    <version>0.1.0-SNAPSHOT</version>
    <relativePath>../../pom.xml</relativePath>
  </parent>

  <artifactId>daybook-core</artifactId>
  <description>The Daybook facade: runs, explanations and publishing.</description>

  <dependencies>
    <dependency>
      <groupId>dev.daybook</groupId>
      <artifactId>daybook-engine</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.daybook</groupId>
      <artifactId>daybook-adapters-parquet</artifactId>
      <scope>runtime</scope>
    </dependency>
    <dependency>
      <groupId>dev.daybook</groupId>
      <artifactId>daybook-adapters-database</artifactId>
      <scope>runtime</scope>
    </dependency>
    <dependency>
      <groupId>dev.daybook</groupId>
      <artifactId>daybook-adapters-spark</artifactId>
      <scope>runtime</scope>
    </dependency>
    <dependency>
      <groupId>dev.daybook</groupId>
      <artifactId>daybook-adapters-spreadsheet</artifactId>
      <scope>runtime</scope>
    </dependency>
    <dependency>
      <groupId>org.xerial</groupId>
      <artifactId>sqlite-jdbc</artifactId>
    </dependency>
    <dependency>
      <groupId>com.fasterxml.jackson.core</groupId>
      <artifactId>jackson-databind</artifactId>
    </dependency>
  </dependencies>
</project>
