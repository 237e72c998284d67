/* SPDX-License-Identifier: GPL-2.0 */
/* A fixture with a variant for each box type. Its box is the type's last. */
#ifndef TESTS_UNCORE_EACH_TYPE_H
#define TESTS_UNCORE_EACH_TYPE_H

#include "harness.h"
#include "lib/box.h"

FIXTURE(each_type) {
	struct box box;
};

FIXTURE_VARIANT(each_type) {
	const struct box_type *type;
};

FIXTURE_VARIANT_ADD(each_type, cha)		{ &cha };
FIXTURE_VARIANT_ADD(each_type, edc_eclk)	{ &edc_eclk };
FIXTURE_VARIANT_ADD(each_type, edc_uclk)	{ &edc_uclk };
FIXTURE_VARIANT_ADD(each_type, imc)		{ &imc };
FIXTURE_VARIANT_ADD(each_type, imc_uclk)	{ &imc_uclk };
FIXTURE_VARIANT_ADD(each_type, m2pcie)		{ &m2pcie };
FIXTURE_VARIANT_ADD(each_type, irp)		{ &irp };
FIXTURE_VARIANT_ADD(each_type, pcu)		{ &pcu };
FIXTURE_VARIANT_ADD(each_type, ubox)		{ &ubox };

FIXTURE_SETUP(each_type)
{
	SKIP_UNLESS_KNL();
	self->box = last_box_of(variant->type);
	SKIP_UNLESS(on_model() || box_exists(&self->box), "this machine has no %s", self->box.pmu);
}

FIXTURE_TEARDOWN(each_type)
{
}

#endif
