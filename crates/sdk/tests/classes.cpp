// Prints what C++'s run-time support does. `cargo xtask languages` compares that with the host's.
#include <cassert>
#include <cctype>
#include <cerrno>
#include <cinttypes>
#include <climits>
#include <cmath>
#include <csetjmp>
#include <cstdarg>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <ctime>
#include <initializer_list>
#include <new>

struct Shape {
  virtual ~Shape() { std::puts("~Shape"); }
  virtual int area() const = 0;
};

struct Square : Shape {
  int side;
  explicit Square(int side = 2) : side(side) {}
  ~Square() override { std::printf("~Square %d\n", side); }
  int area() const override { return side * side; }
};

struct alignas(128) Wide {
  char byte;
};

static Square early(3);

static Square &once() {
  static Square late(std::atoi("4"));
  return late;
}

int main() {
  Shape *shape = new Square(5);
  std::printf("%d %d %d\n", early.area(), shape->area(), once().area() + once().area());
  delete shape;
  delete[] new Square[2];
  Wide *wide = new Wide;
  int *maybe = new (std::nothrow) int(7);
  alignas(Square) unsigned char room[sizeof(Square)];
  std::printf("%d %d %d\n", int(reinterpret_cast<std::uintptr_t>(wide) % 128), *maybe, (new (room) Square(6))->area());
  delete wide;
  for (float x : {2.25f, 9.0f}) std::printf("%g %g %g %d\n", std::sqrt(x), std::abs(-x), std::pow(x, 2), std::isnan(x));
  static_assert(sizeof std::sin(1.0f) == 4 && sizeof std::sin(1) == 8);
}
