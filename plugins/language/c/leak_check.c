// Reports memory that a program built with AddressSanitizer can no longer reach at its end. LeakSanitizer
// would need ptrace, which the sandbox denies. Blocks that globals lead to are not leaks.
#define _GNU_SOURCE
#include <fcntl.h>
#include <link.h>
#include <sanitizer/asan_interface.h>
#include <sanitizer/common_interface_defs.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>

int __sanitizer_install_malloc_and_free_hooks(void (*)(const void*, size_t), void (*)(const void*));

enum { kSlots = 1 << 22, kMaxReports = 20, kMaxFrames = 30, kFirstSpareDescriptor = 50 };
enum State { kEmpty, kLive, kFreed, kReached };

struct Block {
  uintptr_t start;
  size_t size;
  enum State state;
};

// A hash table by address, in memory that is not searched for pointers.
static struct Block* blocks;
static size_t* used;
static size_t used_count;
static size_t* waiting;
static size_t waiting_count;
static char lock;
static int is_ending;
// A copy of standard error, which the program may close or redirect.
static int errors;

static struct Block* slot_for(uintptr_t start) {
  size_t index = (start >> 4) % kSlots;
  while (blocks[index].state != kEmpty && blocks[index].start != start) index = (index + 104729) % kSlots;
  return &blocks[index];
}

static void record(const void* start, size_t size, enum State state) {
  while (__atomic_test_and_set(&lock, __ATOMIC_ACQUIRE)) continue;
  // Beyond this the table could not tell a leak from a block that an unknown one leads to.
  if (!is_ending && used_count < kSlots / 2) {
    struct Block* block = slot_for((uintptr_t)start);
    if (block->state == kEmpty) used[used_count++] = block - blocks;
    *block = (struct Block){(uintptr_t)start, size, state};
  }
  __atomic_clear(&lock, __ATOMIC_RELEASE);
}

static void on_malloc(const void* start, size_t size) {
  record(start, size, kLive);
}

static void on_free(const void* start) {
  record(start, 0, kFreed);
}

static int by_start(const void* a, const void* b) {
  return blocks[*(const size_t*)a].start < blocks[*(const size_t*)b].start ? -1 : 1;
}

static void reach_from(uintptr_t start, size_t size) {
  for (uintptr_t at = (start + 7) & ~(uintptr_t)7; at + sizeof at <= start + size; at += sizeof at) {
    const uintptr_t pointer = *(const uintptr_t*)at;
    size_t low = 0;
    for (size_t high = used_count; high - low > 1;) {
      const size_t middle = (low + high) / 2;
      *(blocks[used[middle]].start <= pointer ? &low : &high) = middle;
    }
    struct Block* block = &blocks[used[low]];
    if (block->state != kLive || pointer - block->start > block->size) continue;
    block->state = kReached;
    waiting[waiting_count++] = used[low];
  }
}

static int reach_from_globals(struct dl_phdr_info* object, size_t size, void* unused) {
  // The sanitizer's own tables point to every block.
  if (__builtin_strstr(object->dlpi_name, "san.so")) return 0;
  for (const ElfW(Phdr)* part = object->dlpi_phdr; part < object->dlpi_phdr + object->dlpi_phnum; ++part) {
    if (part->p_type == PT_LOAD && (part->p_flags & PF_W))
      reach_from(object->dlpi_addr + part->p_vaddr, part->p_memsz);
    if (part->p_type == PT_TLS && object->dlpi_tls_data)
      reach_from((uintptr_t)object->dlpi_tls_data, part->p_memsz);
  }
  return 0;
}

static void report(const struct Block* block) {
  void* frames[kMaxFrames];
  int thread = 0;
  const size_t count = __asan_get_alloc_stack((void*)block->start, frames, kMaxFrames, &thread);
  dprintf(errors, "\nLeakCheck: allocated at");
  for (size_t i = 0; i < count; ++i) {
    char place[512] = "";
    __sanitizer_symbolize_pc(frames[i], "%s:%l", place, sizeof place);
    dprintf(errors, " %s", place);
  }
  dprintf(errors, "\n");
}

static void find_leaks(void) {
  is_ending = 1;
  if (used_count >= kSlots / 2) return;
  size_t live = 0;
  for (size_t i = 0; i < used_count; ++i) {
    if (blocks[used[i]].state == kLive) used[live++] = used[i];
  }
  if ((used_count = live) == 0) return;
  qsort(used, used_count, sizeof *used, by_start);
  dl_iterate_phdr(reach_from_globals, NULL);
  while (waiting_count > 0) {
    const struct Block* block = &blocks[waiting[--waiting_count]];
    reach_from(block->start, block->size);
  }
  for (size_t i = 0, reports = 0; i < used_count && reports < kMaxReports; ++i) {
    if (blocks[used[i]].state != kLive) continue;
    report(&blocks[used[i]]);
    ++reports;
  }
}

// Destructors have run by now.
__attribute__((destructor)) static void end_watch(void) {
  find_leaks();
  dprintf(errors, "\nLeakCheck ended\n");
}

static void* reserve(size_t bytes) {
  void* memory =
      mmap(NULL, bytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
  if (memory == MAP_FAILED) abort();
  return memory;
}

__attribute__((constructor)) static void watch_allocations(void) {
  errors = fcntl(2, F_DUPFD_CLOEXEC, kFirstSpareDescriptor);
  __sanitizer_set_report_fd((void*)(intptr_t)errors);
  blocks = reserve(kSlots * sizeof *blocks);
  used = reserve(kSlots * sizeof *used);
  waiting = reserve(kSlots * sizeof *waiting);
  __sanitizer_install_malloc_and_free_hooks(on_malloc, on_free);
}
