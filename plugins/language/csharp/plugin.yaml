protocol: 1
name: "C#"
extensions: [.cs]
secondary: true
aliases: ["c#"]
package: mono-mcs
paths: [/etc/mono]
environment: {MONO_DISABLE_SHARED_AREA: 1, MONO_DEBUG: no-gdb-backtrace}
compile: [mcs, -optimize+, "-d:ONLINE_JUDGE", "-r:System.Numerics", "-out:.main.exe", "{flags}", "{sources}"]
run: [mono, "--gc-params=max-heap-size={heap_mib}m", "{program}/.main.exe"]
syntax:
  line_comment: //
  block_comment: [/*, "*/"]
  quotes: ['"', "'"]
  keywords: bool break case class continue double else false for foreach if in int long new null public return static string true using var void while
entry: {marker: Main(}
project: {tests: ["*Test.cs", "*Tests.cs", obj/*]}
allowance: {time_factor: 2, extra_time: 1s, memory_factor: 2, extra_memory: 16MiB, runtime_memory: 64MiB}
memory_errors: [OutOfMemoryException, Garbage collector could not allocate]
crash_errors: [Unhandled Exception]
self_test: |
  class Sum {
    static void Main() {
      var words = System.Console.ReadLine().Split(' ');
      System.Console.WriteLine(int.Parse(words[0]) + int.Parse(words[1]));
    }
  }
