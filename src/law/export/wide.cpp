// A signed integer of 128 bits, which not every compiler has.
struct Wide {
    typedef unsigned long long Word;
    Word high, low;
    Wide(long long x = 0) : high(x < 0 ? ~0ULL : 0), low(x) {}
    Wide(Word upper, Word lower) : high(upper), low(lower) {}
    friend bool operator==(Wide x, Wide y) { return x.high == y.high && x.low == y.low; }
    friend bool operator!=(Wide x, Wide y) { return !(x == y); }
    friend bool operator<(Wide x, Wide y) { return x.high == y.high ? x.low < y.low : (long long)x.high < (long long)y.high; }
    friend bool operator>(Wide x, Wide y) { return y < x; }
    friend bool operator<=(Wide x, Wide y) { return !(y < x); }
    friend bool operator>=(Wide x, Wide y) { return !(x < y); }
    friend Wide operator&(Wide x, Wide y) { return Wide(x.high & y.high, x.low & y.low); }
    friend Wide operator|(Wide x, Wide y) { return Wide(x.high | y.high, x.low | y.low); }
    friend Wide operator^(Wide x, Wide y) { return Wide(x.high ^ y.high, x.low ^ y.low); }
    friend Wide operator+(Wide x, Wide y) { return Wide(x.high + y.high + (x.low + y.low < x.low), x.low + y.low); }
    friend Wide operator-(Wide x, Wide y) { return Wide(x.high - y.high - (x.low < y.low), x.low - y.low); }
    friend Wide operator-(Wide x) { return Wide() - x; }
    friend Wide operator<<(Wide x, Wide y) {
        if (y.low >= 64) return Wide(x.low << (y.low - 64), 0);
        return Wide(x.high << y.low | x.low >> 1 >> (63 - y.low), x.low << y.low);
    }
    friend Wide operator>>(Wide x, Wide y) {
        if (y.low >= 64) return Wide((long long)x.high >> (y.low - 64));
        return Wide((long long)x.high >> y.low, x.low >> y.low | x.high << 1 << (63 - y.low));
    }
    friend Wide operator*(Wide x, Wide y) {
        Word a = x.low >> 32, b = x.low & 0xffffffff, c = y.low >> 32, d = y.low & 0xffffffff;
        Word middle = a * d + (b * d >> 32), carry = (b * c + (middle & 0xffffffff)) >> 32;
        return Wide(x.high * y.low + x.low * y.high + a * c + (middle >> 32) + carry, x.low * y.low);
    }
    friend Wide operator/(Wide x, Wide y) {
        if (x < 0) return -(-x / y);
        if (y < 0) return -(x / -y);
        if (x.high == 0 && y.high == 0) return Wide(0, x.low / y.low);
        Wide quotient, bit = 1;
        while (y <= x - y) y = y + y, bit = bit + bit;
        for (; bit != 0; y = y >> 1, bit = bit >> 1)
            if (y <= x) x = x - y, quotient = quotient + bit;
        return quotient;
    }
    friend Wide operator%(Wide x, Wide y) { return x - x / y * y; }
