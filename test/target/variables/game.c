/*
 * Each game-O*-dwarf*.elf is this file, built as its name says:
 * m68k-linux-gnu-gcc -m68000 -O2 -gdwarf-5 -fdebug-prefix-map=$PWD=. -nostdlib -static -Wl,-q,-n,--build-id=none -e main
 */
typedef struct { short x, y; } Point;
enum Mood { ASLEEP, ANGRY = 5, GONE = -1 };
struct Actor {
    Point pos;
    signed char health;
    enum Mood mood;
    unsigned visible : 1;
    int lean : 4;
    union { long tag; unsigned char bytes[4]; };
    char name[6];
    struct Actor *next;
};

struct Actor actors[3] = {
    { { 1, -2 }, 100, ANGRY, 1, -3, { 0x01020304 }, "orc", &actors[1] },
    { { 30, 40 }, -7, GONE, 0, 7, { 0 }, "elf", 0 },
};
struct Actor *player = &actors[0];
short grid[2][3] = { { 1, 2, 3 }, { 4, 5, -6 } };
float speed = 0.1f;
long long big = -0x123456789abcdefLL;
int current = 1;
volatile int score;

static inline __attribute__((always_inline)) void bump(int i) {
    score += i; /* bump */
}

__attribute__((noipa)) int hurt(struct Actor *who, short amount) {
    static int calls;
    volatile int a = amount, b = a + 1;
    int c = a, d = b, e = a, f = b, g = a;
    calls++;
    who->health -= amount;
    bump(1000); /* hurt */
    return (c ^ a) + (d ^ b) + (e ^ a) + (f ^ b) + (g ^ a) + calls;
}

__attribute__((noipa)) int sum(int n) {
    volatile short row[n];
    for (int k = 0; k < n; k++) row[k] = -k;
    return row[n - 1]; /* sum */
}

int main(void) {
    short frame = -5;
    for (int i = 0; i < 3; i++) {
        frame += hurt(&actors[i], i + 10); /* loop */
        bump(i); /* after */
        bump(frame); /* last */
    }
    return sum(3) + 2;
}
