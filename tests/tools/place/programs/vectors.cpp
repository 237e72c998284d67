// SPDX-License-Identifier: GPL-2.0
#include <vector>

extern "C" {
#include "pages.h"
}

int main()
{
	const size_t bytes = 2 << 20;
	std::vector<char> cold(bytes);
	std::vector<char> hot(bytes); // the vector
	char *plain = new char[bytes];

	use_array("cold", &cold[0], bytes, 1);
	use_array("vector", &hot[0], bytes, 8);
	use_array("new", plain, bytes, 6);
	delete[] plain;
}
