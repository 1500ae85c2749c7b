/* The C convention of the stencils' target, for a host that runs on Linux. */
#if defined(WINDOWS) && defined(__x86_64__)
#define CONVENTION __attribute__((ms_abi))
#elif defined(__i386__)
#define CONVENTION __attribute__((force_align_arg_pointer))
#else
#define CONVENTION
#endif
