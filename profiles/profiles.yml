onefold:
  target: duckdb
  outputs:
    duckdb:
      type: duckdb
      path: "{{ env_var('ONEFOLD_DEMO_DATABASE', 'demo.duckdb') }}"
      threads: 2
    spark:
      type: onefold_spark
      schema: "{{ env_var('ONEFOLD_SPARK_SCHEMA', 'demo') }}"
      threads: 2
      server_side_parameters:
        spark.master: "{{ env_var('ONEFOLD_SPARK_MASTER', 'local[2]') }}"
        spark.driver.memory: "{{ env_var('ONEFOLD_SPARK_DRIVER_MEMORY', '2g') }}"
        spark.sql.shuffle.partitions: "{{ env_var('ONEFOLD_SPARK_PARTITIONS', '4') }}"
        spark.sql.session.timeZone: UTC
        # The tables, and the Derby database that lists them. Give an absolute path.
        spark.sql.warehouse.dir: "{{ env_var('ONEFOLD_SPARK_FOLDER', env_var('PWD') ~ '/demo.spark') }}/warehouse"
        spark.driver.extraJavaOptions: >-
          "-Dderby.system.home={{ env_var('ONEFOLD_SPARK_FOLDER', env_var('PWD') ~ '/demo.spark') }}"
        spark.driver.host: 127.0.0.1
        spark.driver.bindAddress: 127.0.0.1
        spark.ui.enabled: "false"
        spark.ui.showConsoleProgress: "false"
        spark.log.level: FATAL
