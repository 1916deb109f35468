/* What a binding needs of the driver. It is C90 and includes nothing, since it is compiled with the program.
 */
#pragma GCC system_header

struct grader_value;
typedef struct grader_value** grader_arguments;

void grader_add(const char* name, void (*callee)(grader_arguments));
long grader_integer(struct grader_value*);
double grader_real(struct grader_value*);
char* grader_text(struct grader_value*);
/* `element` is 'i' for int, 'l' for long long, 'f' for double and 's' for char*. */
void* grader_array(struct grader_value*, char element);
int grader_length(struct grader_value*);

void grader_return_number(long double, char kind);
void grader_return_text(const char*);
void grader_return_ints(const int*);
__extension__ void grader_return_longs(const long long*);
void grader_return_reals(const double*);
void grader_return_texts(const void*);
extern int grader_returned_length;

#define GRADER_FUNCTION(name, call)                                   \
  static void grader_call_##name(grader_arguments grader_values) {    \
    (void)grader_values;                                              \
    call;                                                             \
  }                                                                   \
  __attribute__((constructor)) static void grader_bind_##name(void) { \
    grader_add(#name, grader_call_##name);                            \
  }
