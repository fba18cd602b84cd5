<!-- The files, levels and pattern of a stock Cassandra, with the audit log in a file of its own. -->
<configuration>
  <property name="LINE" value="%-5level [%thread] %date{ISO8601} %F:%L - %msg%n"/>
  <property name="ROLLED" value="%d{${log.roll:-yyyy-MM-dd}}.%i.zip"/>

  <appender name="OUT" class="ch.qos.logback.core.ConsoleAppender">
    <filter class="ch.qos.logback.classic.filter.ThresholdFilter"><level>INFO</level></filter>
    <encoder><pattern>%-5level %date{ISO8601} %logger{0} - %msg%n</pattern></encoder>
  </appender>
  <appender name="SYSTEM" class="ch.qos.logback.core.rolling.RollingFileAppender">
    <filter class="ch.qos.logback.classic.filter.ThresholdFilter"><level>INFO</level></filter>
    <file>${cassandra.logdir}/logs/system.log</file>
    <rollingPolicy class="ch.qos.logback.core.rolling.SizeAndTimeBasedRollingPolicy">
      <fileNamePattern>${cassandra.logdir}/logs/system.log.${ROLLED}</fileNamePattern>
      <maxFileSize>50MB</maxFileSize>
    </rollingPolicy>
    <encoder><pattern>${LINE}</pattern></encoder>
  </appender>
  <appender name="DEBUG" class="ch.qos.logback.core.rolling.RollingFileAppender">
    <file>${cassandra.logdir}/logs/debug.log</file>
    <rollingPolicy class="ch.qos.logback.core.rolling.SizeAndTimeBasedRollingPolicy">
      <fileNamePattern>${cassandra.logdir}/logs/debug.log.${ROLLED}</fileNamePattern>
      <maxFileSize>50MB</maxFileSize>
    </rollingPolicy>
    <encoder><pattern>${LINE}</pattern></encoder>
  </appender>
  <appender name="AUDIT" class="ch.qos.logback.core.FileAppender">
    <file>${cassandra.logdir}/logs/audit/audit.log</file>
    <encoder><pattern>${LINE}</pattern></encoder>
  </appender>

  <logger name="org.apache.cassandra" level="DEBUG"/>
  <logger name="org.apache.cassandra.audit.FileAuditLogger" additivity="false">
    <appender-ref ref="AUDIT"/>
  </logger>
  <root level="INFO">
    <appender-ref ref="OUT"/>
    <appender-ref ref="SYSTEM"/>
    <appender-ref ref="DEBUG"/>
  </root>
</configuration>
