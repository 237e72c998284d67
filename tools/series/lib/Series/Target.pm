# SPDX-License-Identifier: GPL-2.0
#
# A file of patches/targets: the record of a tree that was verified. It gives a
# series its name, and has no say in what is patched.
package Series::Target;

use 5.010;
use strict;
use warnings;

use List::Util qw(first);

use Series::Files qw(read_lines files_matching);

my @FIELDS = qw(Description Source Hash Release Family Patches);

sub new {
	my ($class, $project, $name) = @_;
	my $self = bless { name => $name }, $class;
	my $path = "$project/patches/targets/$name";
	my $text = join "\n", grep { !/^\s*(?:#|$)/ } read_lines($path);

	for (split /\n(?=\S)/, $text) {
		my ($field, $value) = /^(\w+):(.*)/s or die "$path: cannot understand '$_'\n";

		$self->{ lc $field } = join q{ }, split q{ }, $value;
	}
	$self->{ lc $_ } or die "$path has no $_ field\n" for @FIELDS;
	return $self;
}

sub all {
	my ($class, $project) = @_;

	return map { $class->new($project, $_) } files_matching("$project/patches/targets", q{*});
}

sub listing {
	my (@targets) = @_;

	return join q{}, map { sprintf "\n  %-18s%s", $_->{name}, $_->{description} } @targets;
}

sub named {
	my ($class, $project, $name) = @_;
	my @all = $class->all($project);
	my ($target) = grep { lc $_->{name} eq lc $name } @all;

	return $target // die "there is no target '$name'. The targets are:", listing(@all), "\n";
}

# The target of the tree's family, or undef. Among several, the patches decide.
sub nearest {
	my ($class, $project, $plan) = @_;
	my $release = $plan->tree->release;
	my @family  = grep { $release =~ /^(?:$_->{family})$/ } $class->all($project);
	my $alike   = first { $_->has_patches_of($plan) } @family;

	return $alike // $family[0];
}

sub name {
	my ($self) = @_;

	return $self->{name};
}

sub release {
	my ($self) = @_;

	return $self->{release};
}

sub has_patches_of {
	my ($self, $plan) = @_;

	return $self->{patches} eq join q{ }, map { $_->name =~ /^(\d+)/ } $plan->patches;
}

sub verified {
	my ($self, $plan) = @_;

	return $self->{release} eq ($plan->tree->release // q{}) && $self->has_patches_of($plan);
}

1;
