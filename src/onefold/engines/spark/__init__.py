"""Apache Spark, through the DataFrame API alone, so that Spark Connect serves too."""
