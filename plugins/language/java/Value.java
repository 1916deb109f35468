package grader.harness;

import java.lang.reflect.Array;
import java.lang.reflect.GenericArrayType;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Type;
import java.lang.reflect.WildcardType;
import java.math.BigInteger;
import java.nio.charset.StandardCharsets;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.LinkedList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;

/** A value as the judge writes it, and its conversions to and from the types that a program uses. */
final class Value {
  private static final int MAX_DEPTH = 64;

  final char kind;
  final String text;
  List<Value> items = new ArrayList<>();
  /** For one of the program's own objects. */
  Object object;

  Value(char kind, String text) {
    this.kind = kind;
    this.text = text;
  }

  static String hexadecimal(String text) {
    StringBuilder digits = new StringBuilder();
    for (byte each : text.getBytes(StandardCharsets.UTF_8)) {
      digits.append(Character.forDigit(each >> 4 & 15, 16)).append(Character.forDigit(each & 15, 16));
    }
    return digits.toString();
  }

  static Value of(Object given, int depth) {
    Object value = given instanceof Optional ? ((Optional<?>) given).orElse(null) : given;
    if (value == null)
      return new Value('n', "");
    if (value instanceof Boolean)
      return new Value('b', (Boolean) value ? "1" : "0");
    if (value instanceof Double || value instanceof Float)
      return new Value('f', value.toString());
    if (value instanceof Number)
      return new Value(value.toString().matches("-?\\d+") ? 'i' : 'f', value.toString());
    if (value instanceof CharSequence || value instanceof Character)
      return new Value('s', hexadecimal(value.toString()));
    List<Object> items = new ArrayList<>();
    char kind = value instanceof Set ? 'e' : value instanceof Map ? 'd' : 'q';
    if (depth < MAX_DEPTH && value.getClass().isArray()) {
      for (int i = 0; i < Array.getLength(value); i++) items.add(Array.get(value, i));
    } else if (depth < MAX_DEPTH && value instanceof Collection
        && value.getClass().getClassLoader() == null) {
      items.addAll((Collection<?>) value);
    } else if (depth < MAX_DEPTH && value instanceof Map && value.getClass().getClassLoader() == null) {
      for (Map.Entry<?, ?> entry : ((Map<?, ?>) value).entrySet())
        items.addAll(java.util.Arrays.asList(entry.getKey(), entry.getValue()));
    } else if (value instanceof Map.Entry && value.getClass().getClassLoader() == null) {
      items.addAll(
          java.util.Arrays.asList(((Map.Entry<?, ?>) value).getKey(), ((Map.Entry<?, ?>) value).getValue()));
    } else {
      kind = 'o';
    }
    Value result =
        new Value(kind, kind == 'o' ? hexadecimal("<a " + value.getClass().getSimpleName() + ">") : "");
    if (kind == 'o')
      result.object = value;
    for (Object item : items) result.items.add(of(item, depth + 1));
    return result;
  }

  /** Takes over what a call has changed in the argument that was made of this. */
  void follow(Object argument) {
    if ("ltqed".indexOf(kind) >= 0)
      items = of(argument, 0).items;
  }

  StringBuilder write(StringBuilder words) {
    words.append(kind).append(items.size()).append(':').append(text);
    for (Value item : items) item.write(words.append(' '));
    return words;
  }

  private static Class<?> classOf(Type type) {
    if (type instanceof ParameterizedType)
      return classOf(((ParameterizedType) type).getRawType());
    if (type instanceof WildcardType)
      return classOf(((WildcardType) type).getUpperBounds()[0]);
    if (type instanceof GenericArrayType)
      return Array.newInstance(classOf(((GenericArrayType) type).getGenericComponentType()), 0).getClass();
    return type instanceof Class ? (Class<?>) type : Object.class;
  }

  private static Type partOf(Type type, int index) {
    if (type instanceof GenericArrayType)
      return ((GenericArrayType) type).getGenericComponentType();
    if (type instanceof ParameterizedType)
      return ((ParameterizedType) type).getActualTypeArguments()[index];
    return classOf(type).isArray() ? classOf(type).getComponentType() : Object.class;
  }

  /** The first of the choices that is of that class. */
  @SafeVarargs
  private static <T> T oneOf(Class<?> wanted, T... choices) {
    for (T choice : choices) {
      if (wanted.isInstance(choice))
        return choice;
    }
    throw new IllegalArgumentException();
  }

  private Object asNumber(Class<?> wanted) {
    String real = text.replace("inf", "Infinity").replace("nan", "NaN");
    if (wanted == float.class || wanted == Float.class)
      return Float.valueOf(real);
    if (wanted == double.class || wanted == Double.class)
      return Double.valueOf(real);
    if (kind == 'f')
      return oneOf(wanted, Double.valueOf(real));
    if (wanted == int.class || wanted == Integer.class)
      return Integer.valueOf(text);
    if (wanted == long.class || wanted == Long.class)
      return Long.valueOf(text);
    BigInteger number = new BigInteger(text);
    if (number.bitLength() < Integer.SIZE)
      return Value.<Object>oneOf(wanted, number.intValue(), number);
    return number.bitLength() < Long.SIZE ? Value.<Object>oneOf(wanted, number.longValue(), number)
                                          : oneOf(wanted, number);
  }

  private Object asText(Class<?> wanted) {
    byte[] bytes = new byte[text.length() / 2];
    for (int i = 0; i < bytes.length; i++) bytes[i] = (byte) Integer.parseInt(text, 2 * i, 2 * i + 2, 16);
    String string = new String(bytes, StandardCharsets.UTF_8);
    if ((wanted == char.class || wanted == Character.class) && string.length() == 1)
      return string.charAt(0);
    return oneOf(wanted, string);
  }

  /** Throws IllegalArgumentException if that type cannot hold it. */
  Object as(Type type) {
    Class<?> wanted = classOf(type);
    if (wanted == Optional.class)
      return Optional.ofNullable(as(partOf(type, 0)));
    if (kind == 'n' || kind == 'o')
      return object;
    if (kind == 'b')
      return oneOf(wanted == boolean.class ? Boolean.class : wanted, text.equals("1"));
    if (kind == 'i' || kind == 'f')
      return asNumber(wanted);
    if (kind == 's')
      return asText(wanted);
    if (kind == 'd') {
      Map<Object, Object> map =
          Value.<Map<Object, Object>>oneOf(wanted, new LinkedHashMap<>(), new TreeMap<>());
      for (int i = 0; i < items.size(); i += 2)
        map.put(items.get(i).as(partOf(type, 0)), items.get(i + 1).as(partOf(type, 1)));
      return map;
    }
    if (wanted.isArray()) {
      Object array = Array.newInstance(wanted.getComponentType(), items.size());
      for (int i = 0; i < items.size(); i++) Array.set(array, i, items.get(i).as(partOf(type, 0)));
      return array;
    }
    Collection<Object> collection = kind == 'e'
        ? Value.<Collection<Object>>oneOf(wanted, new LinkedHashSet<>(), new TreeSet<>())
        : Value.<Collection<Object>>oneOf(wanted, new ArrayList<>(), new LinkedList<>(), new ArrayDeque<>());
    for (Value item : items) collection.add(item.as(partOf(type, 0)));
    return collection;
  }
}
