// What is added to the class that is put around a file without one.
static final class IO {
  private static final BufferedReader in = new BufferedReader(new InputStreamReader(System.in));
  static void print(Object text) { System.out.print(text); }
  static void println(Object text) { System.out.println(text); }
  static void println() { System.out.println(); }
  static String readln(String prompt) {
    print(prompt);
    return readln();
  }
  static String readln() {
    try {
      return in.readLine();
    } catch (IOException error) {
      throw new IOError(error);
    }
  }
}
static final class Start {
  public static void main(String[] arguments) throws Throwable {
    java.lang.reflect.Method main;
    try {
      main = Compact.class.getDeclaredMethod("main", String[].class);
    } catch (NoSuchMethodException none) {
      main = Compact.class.getDeclaredMethod("main");
    }
    try {
      main.invoke(new Compact(), main.getParameterCount() == 0 ? new Object[0] : new Object[] {arguments});
    } catch (java.lang.reflect.InvocationTargetException failure) {
      throw failure.getCause();
    }
  }
}
