// C++ classes for the debugger. `cargo xtask gdb --fixture` builds classes.elf from it.
namespace world {
enum class Mood : unsigned char { Calm, Angry };
int population = 12;
} // namespace world

struct Body {
  int x = 3, y = 4;
};

class Actor : public Body {
public:
  static int count;
  world::Mood mood = world::Mood::Angry;

  __attribute__((noinline)) void move(const int &step) {
    x += step; // move: add
  }
};

int Actor::count = 2;

int main() {
  Actor actor;
  for (int step = 10;; step++)
    actor.move(step), world::population += Actor::count;
}

__asm__(".pushsection .text.start, \"ax\"\n.globl _start\n_start: li sp, 0x80100000\ncall main\n.popsection");
