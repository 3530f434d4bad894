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

  <artifactId>daybook-driver</artifactId>
  <description>The thin JDBC driver, and the JDBC objects that it shares with the embedded one.</description>

  <dependencies>
    <dependency>
      <groupId>org.apache.calcite.avatica</groupId>
      <artifactId>avatica-core</artifactId>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <!-- One jar that clashes with nothing: every class but the driver itself is moved. -->
        <artifactId>maven-shade-plugin</artifactId>
        <executions>
          <execution>
            <phase>package</phase>
            <goals>
              <goal>shade</goal>
            </goals>
            <configuration>
              <outputFile>${project.build.directory}/daybook-driver.jar</outputFile>
              <createDependencyReducedPom>false</createDependencyReducedPom>
              <artifactSet>
                <!-- Only Avatica's own HTTP clients need these, and the driver uses the JDK's. -->
                <excludes>
                  <exclude>org.apache.httpcomponents.client5:*</exclude>
                  <exclude>*:httpcore5-h2</exclude>
                  <exclude>org.slf4j:*</exclude>
                  <exclude>org.jspecify:*</exclude>
                </excludes>
              </artifactSet>
              <filters>
                <filter>
                  <artifact>*:*</artifact>
                  <excludes>
                    <exclude>META-INF/MANIFEST.MF</exclude>
                    <exclude>META-INF/DEPENDENCIES</exclude>
                    <exclude>META-INF/maven/**</exclude>
                    <exclude>META-INF/versions/**</exclude>
                    <exclude>META-INF/services/com.*</exclude>
                    <exclude>module-info.class</exclude>
                    <exclude>**/*.proto</exclude>
                  </excludes>
                </filter>
                <filter>
                  <!-- Avatica's table of properties takes its default timeouts from here. -->
                  <artifact>*:httpcore5</artifact>
                  <includes>
                    <include>org/apache/hc/core5/util/**</include>
                  </includes>
                </filter>
                <filter>
                  <artifact>org.apache.calcite.avatica:*</artifact>
                  <excludes>
                    <exclude>META-INF/services/**</exclude>
                  </excludes>
                </filter>
              </filters>
              <transformers>
                <transformer implementation="org.apache.maven.plugins.shade.resource.AppendingTransformer">
                  <resource>META-INF/LICENSE</resource>
                </transformer>
                <transformer implementation="org.apache.maven.plugins.shade.resource.AppendingTransformer">
                  <resource>META-INF/NOTICE</resource>
                </transformer>
              </transformers>
              <relocations>
                <relocation>
                  <pattern>dev.daybook.driver.client</pattern>
                  <shadedPattern>dev.daybook.shaded.client</shadedPattern>
                </relocation>
                <relocation>
                  <pattern>dev.daybook.driver.column</pattern>
                  <shadedPattern>dev.daybook.shaded.column</shadedPattern>
                </relocation>
                <relocation>
                  <pattern>dev.daybook.driver.http</pattern>
                  <shadedPattern>dev.daybook.shaded.http</shadedPattern>
                </relocation>
                <relocation>
                  <pattern>dev.daybook.driver.wire</pattern>
                  <shadedPattern>dev.daybook.shaded.wire</shadedPattern>
                </relocation>
                <relocation>
                  <pattern>org.apache.calcite.avatica</pattern>
                  <shadedPattern>dev.daybook.shaded.avatica</shadedPattern>
                </relocation>
                <relocation>
                  <pattern>com.fasterxml.jackson</pattern>
                  <shadedPattern>dev.daybook.shaded.jackson</shadedPattern>
                </relocation>
                <relocation>
                  <pattern>com.google.protobuf</pattern>
                  <shadedPattern>dev.daybook.shaded.protobuf</shadedPattern>
                </relocation>
                <relocation>
                  <pattern>org.apache.hc</pattern>
                  <shadedPattern>dev.daybook.shaded.hc</shadedPattern>
                </relocation>
                <relocation>
                  <pattern>org.joou</pattern>
                  <shadedPattern>dev.daybook.shaded.joou</shadedPattern>
                </relocation>
              </relocations>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>
