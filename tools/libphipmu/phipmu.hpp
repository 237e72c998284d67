/* SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause */
/* libphipmu for C++: a region that ends with its scope, also when an exception leaves that. */
#ifndef PHIPMU_HPP
#define PHIPMU_HPP

#include <cstring>
#include <string>

#include "phipmu.h"

/* As in: phipmu_scope scope("solve"); */
class phipmu_scope {
public:
	explicit phipmu_scope(const char *name) { begin(name); }
	explicit phipmu_scope(const std::string &name) { begin(name.c_str()); }
	~phipmu_scope() { phipmu_region_end(name_); }

	/* What phipmu_region_begin() has returned. */
	int error() const { return error_; }

private:
	/* It is not to be copied. C++98 has no other way to say so. */
	phipmu_scope(const phipmu_scope &);
	phipmu_scope &operator=(const phipmu_scope &);

	void begin(const char *name)
	{
		name_[0] = '\0';
		error_ = phipmu_region_begin(std::strncat(name_, name ? name : "", sizeof(name_) - 1));
	}

	/* A copy, for the name may be a temporary. One that is cut short here is too long anyway. */
	char name_[PHIPMU_MAX_NAME + 2];
	int error_;
};

#endif
