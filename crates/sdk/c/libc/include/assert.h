/* A failed assertion prints its place and exits with 101. Each inclusion follows NDEBUG anew. */
#undef assert
#ifdef NDEBUG
#define assert(...) ((void)0)
#else
#define assert(...) ((__VA_ARGS__) ? (void)0 : __assert_func(__FILE__, __LINE__, __func__, #__VA_ARGS__))
#endif

#ifdef __cplusplus
extern "C"
#elif !defined(static_assert) && __STDC_VERSION__ < 202311L
#define static_assert _Static_assert
#endif
void __assert_func(const char *file, int line, const char *function, const char *condition) __attribute__((noreturn));
