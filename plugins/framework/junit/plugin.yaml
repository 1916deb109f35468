protocol: 1
languages: [java]
package: junit5
needs: [/usr/share/java/junit-jupiter-engine.jar]
paths: [/usr/share/java]
files: [SuiteRunner.java]
uses: [javac]
# The libraries come before the program, so that none of its classes can stand in for theirs.
prepare:
  - sh
  - -c
  - |
    for name in junit-jupiter-api junit-jupiter-engine junit-jupiter-params junit-platform-commons junit-platform-engine \
        junit-platform-launcher opentest4j apiguardian-api univocity-parsers assertj-core hamcrest; do
      printf '%s' "/usr/share/java/$name.jar:"
    done | sed 's/^/-cp /; s/$/{program}/' > class-path
    {javac} @class-path -d . .harness/SuiteRunner.java
compile: [sh, -c, '{javac} @{program}/class-path -d . "$@" && cp -r {program}/grader {program}/class-path .', sh, "{flags}", "{sources}"]
compile_alone: [sh, -c, '{javac} -cp /usr/share/java/junit-jupiter-api.jar -d . "$@"', sh, "{flags}", "{sources}"]
run: [java, "-Xmx{heap_mib}m", -Xss512m, -XX:+UseSerialGC, -XX:TieredStopAtLevel=1, -XX:-UsePerfData, -XX:+ExitOnOutOfMemoryError,
      -XX:+DisplayVMOutputToStderr, -Xlog:disable, -Dfile.encoding=UTF-8, "@{program}/class-path", grader.harness.SuiteRunner, "{program}"]
