// Before 2.34, glibc left it to each program's start-up code to run the program's constructors. Today's start-up code
// does not, so it is sent here. Newer versions of glibc also call `construct` where there is one.

typedef int Main(int, char**, char**);
typedef void Constructor(int, char**, char**);
typedef void Destructor(void);

// NOLINTBEGIN(bugprone-reserved-identifier)
extern Constructor* __init_array_start[];
extern Constructor* __init_array_end[];
// NOLINTEND(bugprone-reserved-identifier)

int old_start_main(Main*, int, char**, Constructor*, Destructor*, Destructor*, void*);
__asm__(".symver old_start_main, __libc_start_main@" CILICA_FIRST_GLIBC);

static void construct(int count, char** arguments, char** environment) {
  for (Constructor** each = __init_array_start; each != __init_array_end; ++each)
    (*each)(count, arguments, environment);
}

// NOLINTNEXTLINE(bugprone-reserved-identifier)
int __wrap___libc_start_main(Main* main, int count, char** arguments, Constructor* absent, Destructor* finish,
                             Destructor* finish_loader, void* stack_end) {
  (void)absent;
  return old_start_main(main, count, arguments, construct, finish, finish_loader, stack_end);
}
