protocol: 1
name: Kotlin
extensions: [.kt]
secondary: true
package: kotlin
uses: [kotlinc]
paths: [/etc/java-*, /usr/share/java, /usr/share/kotlin, /usr/share/maven-repo]
environment: {JAVA_OPTS: -Xmx768m -Xss16m -XX:+UseSerialGC -XX:TieredStopAtLevel=1 -XX:-UsePerfData -Xlog:disable -Dfile.encoding=UTF-8}
files: [compile.sh]
compile: [sh, .harness/compile.sh, "{main}", kotlinc, -nowarn, -d, .classes, "{flags}", "{sources}"]
run: [java, "-Xms{heap_mib}m", "-Xmx{heap_mib}m", -Xmn32m, -Xss512m, -XX:+UseSerialGC, -XX:ActiveProcessorCount=2,
      -XX:-UsePerfData, -XX:+ExitOnOutOfMemoryError, -XX:+DisplayVMOutputToStderr, -Xlog:disable, -Dfile.encoding=UTF-8,
      -cp, "{program}/.classes:/usr/share/java/kotlin-stdlib.jar", "@{program}/.entry"]
allowance: {time_factor: 2, extra_time: 1s, memory_factor: 2, extra_memory: 16MiB, runtime_memory: 64MiB}
memory_errors: ["OutOfMemoryError: Java heap space", "OutOfMemoryError: Requested array size"]
thread_errors: [unable to create native thread]
crash_errors: [Exception in thread]
runtime_signals: [SIGABRT]
syntax:
  line_comment: //
  block_comment: [/*, "*/"]
  quotes: ['"""', '"', "'"]
  keywords: break class continue else false for fun if in null object return true val var when while
entry: {marker: fun main(}
project: {tests: [test/*, "*Test.kt"]}
self_test: |
  fun main() = println(readLine()!!.split(" ").map { it.toInt() }.sum())
