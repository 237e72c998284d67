// SPDX-License-Identifier: GPL-2.0
// An exception leaves two regions, whose names are temporaries. "after" must be inside neither.
#include <phipmu.hpp>
#include <stdexcept>

static void fail(int turn)
{
	phipmu_scope scope(std::string("in") + "ner");

	if (turn % 2)
		throw std::runtime_error("odd");
}

int main()
{
	for (int turn = 0; turn < 10; turn++) {
		try {
			phipmu_scope scope("outer");

			fail(turn);
		} catch (const std::exception &) {
			phipmu_scope scope("after");
		}
	}
}
