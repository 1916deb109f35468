protocol: 1
name: Scala
extensions: [.scala]
secondary: true
package: scala
uses: [scalac]
paths: [/etc/java-*, /usr/share/java, /usr/share/scala*, /usr/share/maven-repo]
environment: {JAVA_OPTS: -Xmx768m -Xss16m -XX:+UseSerialGC -XX:TieredStopAtLevel=1 -XX:-UsePerfData -Xlog:disable -Dfile.encoding=UTF-8}
files: [../kotlin/compile.sh]
compile: [sh, .harness/compile.sh, "{main}", scalac, -nobootcp, -usejavacp, -encoding, UTF-8, -d, .classes, "{flags}", "{sources}"]
run: [java, "-Xms{heap_mib}m", "-Xmx{heap_mib}m", -Xmn32m, -Xss512m, -XX:+UseSerialGC, -XX:ActiveProcessorCount=2,
      -XX:-UsePerfData, -XX:+ExitOnOutOfMemoryError, -XX:+DisplayVMOutputToStderr, -Xlog:disable, -Dfile.encoding=UTF-8,
      -cp, "{program}/.classes:/usr/share/java/scala-library.jar", "@{program}/.entry"]
allowance: {time_factor: 2, extra_time: 1s, memory_factor: 2, extra_memory: 16MiB, runtime_memory: 64MiB}
memory_errors: ["OutOfMemoryError: Java heap space", "OutOfMemoryError: Requested array size"]
thread_errors: [unable to create native thread]
crash_errors: [Exception in thread]
runtime_signals: [SIGABRT]
syntax:
  line_comment: //
  block_comment: [/*, "*/"]
  quotes: ['"""', '"']
  keywords: case class def else extends false for if match new object return true val var while yield
entry: {marker: def main(, imports: [import]}
project: {tests: [test/*, "*Test.scala", "*Spec.scala"]}
self_test: |
  object Sum extends App { println(scala.io.StdIn.readLine().split(" ").map(_.toInt).sum) }
