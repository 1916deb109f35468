/* A tiny program for the sandbox tests: `probe ACTION ARGS...`. Every action is bounded.
 * An action that tries something exits 0 if it worked and 1 if it was refused. */
#define _GNU_SOURCE
#include <arpa/inet.h>
#include <errno.h>
#include <fcntl.h>
#include <linux/filter.h>
#include <linux/seccomp.h>
#include <pthread.h>
#include <sched.h>
#include <signal.h>
#include <stddef.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <sys/un.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

static char block[1 << 16];

static void burn(long ms) {
  while (clock() < ms * (CLOCKS_PER_SEC / 1000))
    for (volatile int i = 0; i < 100000; ++i) {}
}

static void touch(long mib) {
  volatile char *memory = malloc(mib << 20);
  for (long i = 0; i < mib << 20; i += 4096) memory[i] = 1;
}

static void *touch_later(void *mib) {
  usleep(50000);
  touch((long)mib);
  sleep(20);
  return NULL;
}

static long recurse(long kib) {
  volatile char frame[1000];
  frame[0] = 1;
  return kib == 0 ? 0 : recurse(kib - 1) + frame[0];
}

static int fill(int fd, long bytes) {
  memset(block, 'x', sizeof block);
  while (bytes > 0) {
    long count = write(fd, block, bytes < (long)sizeof block ? bytes : (long)sizeof block);
    if (count <= 0) return 1;
    bytes -= count;
  }
  return 0;
}

/* Runs a program on a machine that denies one system call, as container runtimes do. */
static int deny(int call, int error, char **argv) {
  struct sock_filter code[] = {
      BPF_STMT(BPF_LD | BPF_W | BPF_ABS, offsetof(struct seccomp_data, nr)),
      BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, call, 0, 1),
      BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ERRNO | error),
      BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ALLOW)};
  struct sock_fprog filter = {4, code};
  if (prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) || prctl(PR_SET_SECCOMP, SECCOMP_MODE_FILTER, &filter)) return 99;
  execv(argv[0], argv);
  return 99;
}

int main(int argc, char **argv) {
  if (argc < 2) return 99;
  const char *text = argc > 2 ? argv[2] : "";
  long a = atol(text), b = argc > 3 ? atol(argv[3]) : 0;
#define ACTION(name) if (strcmp(argv[1], name) == 0)
  ACTION("deny") return deny(a, b, argv + 4);
  alarm(120);
  ACTION("exit") return a;
  ACTION("raise") return raise(a);
  ACTION("abort") abort();
  ACTION("burn") return burn(a), 0;
  ACTION("sleep") return usleep(a * 1000);
  ACTION("touch") return touch(a), 0;
  ACTION("reserve") return malloc(a << 20) == NULL;
  ACTION("recurse") return recurse(a) != a;
  ACTION("print") return fill(1, a);
  ACTION("complain") return fill(2, a), fputs("the end", stderr) < 0;
  ACTION("uid") return printf("%d", getuid()) < 0;
  ACTION("environment") {
    for (char **entry = environ; *entry; ++entry) puts(*entry);
    return 0;
  }
  ACTION("burn-in-children") { /* a children, b ms each, never waited for */
    signal(SIGCHLD, SIG_IGN);
    for (long i = 0; i < a; ++i)
      if (fork() == 0) return burn(b), 0;
    return wait(NULL), 0;
  }
  ACTION("touch-in-children") {
    for (long i = 0; i < a; ++i)
      if (fork() == 0) return touch(b), sleep(3);
    while (wait(NULL) > 0) {}
    return 0;
  }
  ACTION("touch-without-main-thread") {
    pthread_t thread;
    pthread_create(&thread, NULL, touch_later, (void *)a);
    pthread_exit(NULL);
  }
  ACTION("processes") { /* a alive at once, this one included */
    for (long i = 1; i < a; ++i) {
      pid_t pid = fork();
      if (pid < 0) return 1;
      if (pid == 0) return sleep(5);
    }
    return usleep(500000);
  }
  ACTION("orphan") { /* leaves a grandchild named `text`, and lingers for b ms */
    if (fork() == 0) {
      setsid();
      setpgid(0, 0);
      if (fork() == 0) prctl(PR_SET_NAME, text), sleep(60);
      return 0;
    }
    return usleep(b * 1000);
  }
  ACTION("copy") { /* `text` to /dev/stdout, both opened by name */
    int from = open(text, O_RDONLY), to = open("/dev/stdout", O_WRONLY);
    if (from < 0 || to < 0) return 1;
    for (long count; (count = read(from, block, sizeof block)) > 0;)
      if (write(to, block, count) != count) return 1;
    return 0;
  }
  ACTION("map-input") {
    struct stat info;
    fstat(0, &info);
    volatile char *input = mmap(NULL, info.st_size, PROT_READ, MAP_SHARED, 0, 0);
    if (input == MAP_FAILED) return 1;
    for (long i = 0; i < info.st_size; i += 4096) (void)input[i];
    return usleep(100000);
  }
  ACTION("files") { /* a files of b bytes */
    for (long i = 0; i < a; ++i) {
      char name[32];
      sprintf(name, "file%ld", i);
      int fd = open(name, O_WRONLY | O_CREAT | O_TRUNC, 0644);
      if (fd < 0 || fill(fd, b)) return 1;
      close(fd);
    }
    return 0;
  }
  ACTION("descriptors") { /* exits 0 if a can be open at once */
    for (long i = 3; i < a; ++i)
      if (dup(0) < 0) return 1;
    return 0;
  }
  ACTION("inherited") {
    for (int fd = 3; fd < 256; ++fd)
      if (fcntl(fd, F_GETFD) >= 0) return 0;
    return 1;
  }
  ACTION("read") return open(text, O_RDONLY) < 0;
  ACTION("write") return write(open(text, O_WRONLY | O_CREAT, 0666), "x", 1) != 1;
  ACTION("damage") {
    int ignored = truncate(text, 0) + open(text, O_RDONLY | O_TRUNC) + open(text, O_ACCMODE | O_TRUNC) +
                  chmod(text, 0) + fchmod(open(text, O_RDONLY), 0) + utimensat(AT_FDCWD, text, NULL, 0) +
                  rename(text, "taken") + unlink(text);
    return (void)ignored, 0;
  }
  ACTION("plant") return mkfifo("fifo", 0666), symlink(text, "link"), close(creat("plain", 0644));
  ACTION("tcp") {
    struct sockaddr_in to = {AF_INET, htons(a), {htonl(INADDR_LOOPBACK)}};
    return connect(socket(AF_INET, SOCK_STREAM, 0), (void *)&to, sizeof to) != 0;
  }
  ACTION("unix") {
    struct sockaddr_un to = {AF_UNIX};
    strncpy(to.sun_path, text, sizeof to.sun_path - 1);
    int pair[2] = {socket(AF_UNIX, SOCK_DGRAM, 0)};
    if (pair[0] < 0 && socketpair(AF_UNIX, SOCK_DGRAM, 0, pair)) return 1;
    return sendto(pair[0], "x", 1, 0, (void *)&to, sizeof to) != 1;
  }
  ACTION("signal") return kill(a, 0) != 0;
  ACTION("limit") return prlimit(a ? a : getppid(), RLIMIT_CORE, &(struct rlimit){0, 0}, NULL) != 0;
  ACTION("errno") return syscall(a, b, 0, 0, 0, 0, 0) < 0 ? errno : 0;
#ifdef __x86_64__
  ACTION("i386") {
    long result = 20; /* getpid */
    __asm__ volatile("int $0x80" : "+a"(result));
    return result < 0;
  }
#endif
  return 99;
}
