// A mutex or a thread that fails is a crash here in any case. To say why, libc++ would bring in printf and the text of
// every errno, which is 5 KB of a page's download. module.cmake has the linker call this instead.

// NOLINTNEXTLINE(bugprone-reserved-identifier, readability-identifier-naming)
extern "C" [[noreturn]] void __wrap__ZNSt3__220__throw_system_errorEiPKc(int /*code*/, const char* /*what*/) {
  __builtin_trap();
}
