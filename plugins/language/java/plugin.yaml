protocol: 1
name: Java
extensions: [.java]
package: default-jdk-headless
paths: [/etc/java-*]
# The compiler finds the problem's jars by this.
environment: {CLASSPATH: ".:*:lib/*"}
compile: [javac, -J-XX:+UseSerialGC, -J-XX:TieredStopAtLevel=1, -J-XX:-UsePerfData, -J-Xss64m, -J-Xlog:disable,
          -encoding, UTF-8, -proc:none, -d, ., "{flags}", "{sources}"]
# The compiler's own classes, loaded and verified once, save a third of its time.
shortcuts:
  precompile: [javac, -J-XX:+UseSerialGC, -J-XX:TieredStopAtLevel=1, -J-XX:-UsePerfData, -J-Xss64m, -J-Xlog:disable,
               -J-XX:ArchiveClassesAtExit=javac.jsa, -encoding, UTF-8, -proc:none, -d, .classes, "{sources}"]
  use_precompiled: [-J-Xshare:on, "-J-XX:SharedArchiveFile={program}/javac.jsa"]
  compile_server: [java, -XX:+UseSerialGC, -XX:TieredStopAtLevel=1, -XX:-UsePerfData, -Xss64m, -Xmx384m, -Xlog:disable,
                   -XX:+ExitOnOutOfMemoryError, CompileServer.java]
# The heap is set from the limit, not from the machine, and running out of it in any thread ends the
# program. The JVM's own messages stay out of standard output. A small young generation is reused, where
# a large one costs a page fault for every 4 KiB of garbage. Making the JIT compiler wait longer starts
# a little faster, and slows real solutions by as much as a tenth.
run: [java, "-Xms{heap_mib}m", "-Xmx{heap_mib}m", -Xmn32m, -Xss512m, -XX:+UseSerialGC, -XX:ActiveProcessorCount=2,
      -XX:-UsePerfData, -XX:+ExitOnOutOfMemoryError, -XX:+DisplayVMOutputToStderr, -Xlog:disable,
      -Dfile.encoding=UTF-8, -DONLINE_JUDGE=1, -cp, "{program}:{program}/*:{program}/lib/*", "{entry}"]
syntax:
  line_comment: //
  block_comment: [/*, "*/"]
  quotes: ['"""', '"', "'"]
  keywords: boolean break byte case catch char class continue do double else false final for if import int long new null
    private public return static switch this throws true try void while
  connectives: ["&&", "||"]
  telltales: [static void main(, System.out., import java., "String[] args", new Scanner(]
  narrower: {long: int, double: float}
entry:
  marker: void main(
  types: [class, interface, enum, record]
  exported: public
  namespace: package
  # What Java 25 does for a file without a class, for any version.
  wrapper:
    type: Compact$Start
    preamble: import
    before: >-
      import java.io.*; import java.math.*; import java.util.*; import java.util.function.*; import java.util.stream.*;
      final class Compact {
    members: [CompactMembers.java]
    after: "}"
project:
  tests: [test/*, "*Test.java", "*Tests.java", module-info.java]
  missing_errors: [does not exist, Main method not found, Main method is not static]
allowance: {time_factor: 2, extra_time: 1s, memory_factor: 2, extra_memory: 16MiB, runtime_memory: 64MiB}
memory_errors: ["OutOfMemoryError: Java heap space", "OutOfMemoryError: Requested array size"]
thread_errors: [unable to create native thread]
crash_errors: [Exception in thread]
runtime_signals: [SIGABRT]
crashes:
  - {when: [IndexOutOfBoundsException], kind: out_of_bounds, say: "an index is out of bounds for the array, list or string"}
  - {when: [NullPointerException], kind: bad_pointer, say: "NullPointerException: this uses a variable that is null"}
  - {when: [/ by zero], kind: division_by_zero, say: "ArithmeticException: a division by zero"}
  - {when: [StackOverflowError], kind: stack_overflow, say: "a stack overflow: a recursion that never ends or goes too deep"}
  - {when: [InputMismatchException, NumberFormatException], kind: bad_input, say: "the input here is not the kind of number that this reads"}
  - {when: [NoSuchElementException, EmptyStackException], kind: bad_input, say: "this takes more than there is, from the input or from a collection"}
  - {when: [ConcurrentModificationException], kind: exception, say: "ConcurrentModificationException: a collection is changed while a loop goes through it"}
self_test: |
  public class Main {
    public static void main(String[] args) {
      java.util.Scanner in = new java.util.Scanner(System.in);
      System.out.println(in.nextInt() + in.nextInt());
    }
  }
variables:
  javac: >-
    javac -J-XX:+UseSerialGC -J-XX:TieredStopAtLevel=1 -J-XX:-UsePerfData -J-Xss64m -J-Xlog:disable -encoding UTF-8 -proc:none
jobe:
  id: java
  file: prog.java
  compile: javac -J-XX:+UseSerialGC -J-XX:TieredStopAtLevel=1 -J-XX:-UsePerfData -J-Xlog:disable {compileargs} {file}
  run: java -XX:-UsePerfData -XX:ActiveProcessorCount=2 -Xlog:disable {interpreterargs} {main_class} {runargs}
  parameters: {interpreterargs: -Xrs -Xss8m -Xmx200m}
  fixed: {memorylimit: 0, numprocs: 256}
harnesses:
  calls:
    needs_types: true
    files: [CallsDriver.java, FixedOrder.java, Value.java]
    uses: [javac]
    prepare: [sh, -c, "{javac} -XDstringConcat=inline -d . .harness/*.java"]
    compile: [sh, -c, '{javac} -d . "$@" && cp -r {program}/grader .', sh, "{flags}", "{sources}"]
    run: [java, "-Xms{heap_mib}m", "-Xmx{heap_mib}m", -Xmn32m, -Xss512m, -XX:+UseSerialGC, -XX:ActiveProcessorCount=2,
          -XX:-UsePerfData, -XX:+ExitOnOutOfMemoryError, -XX:+DisplayVMOutputToStderr, -Xlog:disable,
          -XX:CompileCommand=quiet, "-XX:CompileCommand=exclude,java.util.ImmutableCollections$SetN$SetNIterator::*",
          "-XX:CompileCommand=exclude,java.util.ImmutableCollections$MapN$MapNIterator::*",
          "-XX:CompileCommand=exclude,java.util.ImmutableCollections$Set12$*::*",
          -Dfile.encoding=UTF-8, -cp, "{program}:{program}/*:{program}/lib/*", grader.harness.CallsDriver, "{program}"]
    starter:
      file: Solution.java
      head: "import java.util.*;\n\n"
      functions: "public class Solution {\n{members}}\n"
      function: "    public static {returns} {name}({parameters}) {\n        throw new Error(\"not written yet\");\n    }\n"
      class: "class {name} {\n{members}}\n\n"
      constructor: "    {name}({parameters}) {\n    }\n"
      method: "\n    {returns} {name}({parameters}) {\n        throw new Error(\"not written yet\");\n    }\n"
      parameter: "{type} {name}"
      untyped: void
      None: void
      int: int
      nested int: Integer
      long: long
      nested long: Long
      float: double
      nested float: Double
      bool: boolean
      nested bool: Boolean
      str: String
      list: "List<{0}>"
      tuple: List<Object>
      set: "Set<{0}>"
      dict: "Map<{parts}>"
      optional: "{0}"
      object: "{type}"
  linked:
    files: [linked.sh, linked.awk]
    uses: [javap, mawk]
    run: [sh, .harness/linked.sh]
    doubts: ['\u']
  style:
    package: clang-format
    run: [clang-format, --dry-run, --Werror, --fallback-style=Google]
    switches: {clang-format off: clang-format oft}
  interrupt: {run: [timeout, --foreground, -sQUIT, -k0.5, "1"]}
