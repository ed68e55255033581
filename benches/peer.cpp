// Tables as one would write them by hand, with a stamp for each value in place of a set.
// `peer GAME UPTO` prints the sum of the values.
#include <cstdio>
#include <cstdlib>
#include <map>
#include <string>
#include <vector>

static std::vector<int> stamps(1 << 22);
static int now = 1;
static long long sum = 0;

static int mex() {
    int least = 0;
    while (stamps[least] == now) ++least;
    ++now;
    sum += least;
    return least;
}

template <class Options> static void heaps(int last, Options options) {
    std::vector<int> g(last + 1);
    for (int n = 0; n <= last; ++n) {
        options(n, g.data());
        g[n] = mex();
    }
}

template <class Options> static void boards(int first, int last, Options options) {
    std::vector<std::vector<int>> g(last + 1, std::vector<int>(last + 1));
    for (int a = first; a <= last; ++a)
        for (int b = first; b <= last; ++b) {
            options(a, b, g);
            g[a][b] = mex();
        }
}

int main(int, char **arguments) {
    const std::string game = arguments[1];
    const int last = std::atoi(arguments[2]);
    if (game == "sheet")
        boards(2, last, [](int w, int h, auto &g) {
            for (int cut = 2; cut < w - 1; ++cut) stamps[g[cut][h] ^ g[w - cut][h]] = now;
            for (int cut = 2; cut < h - 1; ++cut) stamps[g[w][cut] ^ g[w][h - cut]] = now;
        });
    else if (game == "queen")
        boards(0, last, [](int a, int b, auto &g) {
            for (int k = 1; k <= a; ++k) stamps[g[a - k][b]] = now;
            for (int k = 1; k <= b; ++k) stamps[g[a][b - k]] = now;
            for (int k = 1; k <= a && k <= b; ++k) stamps[g[a - k][b - k]] = now;
        });
    else if (game == "mixed")
        heaps(last, [](int n, int *g) {
            for (int k = 1; k <= n; ++k)
                if ((n ^ k) % 3 == 0 && (n & k) != k) stamps[g[n - k]] = now;
        });
    else if (game == "half")
        heaps(last, [](int n, int *g) { for (int k = 1; 2 * k <= n; ++k) stamps[g[n - k]] = now; });
    else if (game == "squares")
        heaps(last, [](int n, int *g) { for (int k = 1; k * k <= n; ++k) stamps[g[n - k * k]] = now; });
    else if (game == "grundy")
        heaps(last, [](int n, int *g) { for (int i = 1; 2 * i < n; ++i) stamps[g[i] ^ g[n - i]] = now; });
    else if (game == "0.007")
        heaps(last, [](int n, int *g) { for (int i = 0; 2 * i <= n - 3; ++i) stamps[g[i] ^ g[n - 3 - i]] = now; });
    else
        return 2;
    std::printf("%lld\n", sum);
}
