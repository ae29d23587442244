#include "kernels/soft_threshold.h"

#include <cmath>
#include <cstdio>

int main() {
  const double cases[][2] = {{-2, -1.5}, {-0.5, 0}, {0, 0}, {0.25, 0}, {0.5, 0}, {3, 2.5}};
  int wrong = !std::isnan(example::SoftThreshold<double>(NAN, 0.5));
  for (const auto& [x, expected] : cases) {
    const double y = example::SoftThreshold(x, 0.5);
    if (y != expected) {
      std::printf("SoftThreshold(%g) is %g, not %g\n", x, y, expected);
      ++wrong;
    }
  }
  return wrong != 0;
}
