// Two games of boards.game, by the memoised search that a contestant would write. It prints the value.
#include <algorithm>
#include <cstdint>
#include <iostream>
#include <map>
#include <string>
#include <unordered_map>
#include <vector>

using Heaps = std::vector<int>;

std::map<Heaps, int> heap_values;
std::unordered_map<uint64_t, int> row_values;

int mex(uint64_t values) { return __builtin_ctzll(~values); }

int value_of(Heaps heaps) {
    heaps.erase(std::remove(heaps.begin(), heaps.end(), 0), heaps.end());
    std::sort(heaps.begin(), heaps.end());
    auto known = heap_values.find(heaps);
    if (known != heap_values.end()) return known->second;
    uint64_t values = 0;
    for (size_t from = 0; from < heaps.size(); from++) {
        for (size_t to = from; to < heaps.size(); to++) {
            Heaps after = heaps;
            after[to] += from == to ? -1 : heaps[from];
            if (from != to) after[from] = 0;
            values |= uint64_t{1} << value_of(std::move(after));
        }
    }
    return heap_values[heaps] = mex(values);
}

// A mark within two cells of another lets the opponent win at once.
int value_of(uint64_t marks, int cells) {
    auto known = row_values.find(marks);
    if (known != row_values.end()) return known->second;
    uint64_t values = 0, near = marks | marks << 1 | marks << 2 | marks >> 1 | marks >> 2;
    for (int cell = 0; cell < cells; cell++)
        if (!(near >> cell & 1)) values |= uint64_t{1} << value_of(marks | uint64_t{1} << cell, cells);
    return row_values[marks] = mex(values);
}

int main(int, char **arguments) {
    int size = std::stoi(arguments[2]);
    Heaps heaps;
    for (int heap = 1; heap <= size; heap++) heaps.push_back(heap);
    std::cout << (std::string(arguments[1]) == "merge" ? value_of(heaps) : value_of(0, size)) << '\n';
}
