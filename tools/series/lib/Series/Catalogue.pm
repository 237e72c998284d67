# SPDX-License-Identifier: GPL-2.0
#
# The folders of patches/ from which a series is chosen. Their patches are
# merged by number, and each says by its probes whether a tree needs it.
package Series::Catalogue;

use 5.010;
use strict;
use warnings;

use Series::Files qw(read_lines files_under);
use Series::Patch;

my %FOLDERS = (
	linux    => [qw(hooks core-fixes)],
	upstream => [qw(upstream core-fixes)],
	qemu     => [qw(qemu)],
);

sub new {
	my ($class, $project, $kind) = @_;
	my @folders = map { "$project/patches/$_" } @{ $FOLDERS{$kind} };
	my @patches = sort { $a->name cmp $b->name } map { patches_in($_) } @folders;

	return bless { project => $project, folders => \@folders, patches => \@patches }, $class;
}

sub patches_in {
	my ($folder) = @_;

	# Not files_matching(): a dangling link has to be an error, not a shorter series.
	opendir my $entries, $folder or die "cannot read $folder: $!\n";
	return map { Series::Patch->new("$folder/$_") } grep { /^[^.].*\.patch$/ } readdir $entries;
}

sub project {
	my ($self) = @_;

	return $self->{project};
}

sub patches {
	my ($self) = @_;

	return @{ $self->{patches} };
}

# Leaves one patch, to try it alone.
sub keep_only {
	my ($self, $name) = @_;

	@{ $self->{patches} } = grep { $_->name eq $name } $self->patches
	  or die "there is no patch '$name' in @{ $self->{folders} }\n";
	return;
}

# Its subject and its body, or nothing.
sub cover_letter {
	my ($self) = @_;
	my $path = "$self->{folders}[0]/cover-letter.txt";

	return unless -e $path;
	my ($subject, undef, @body) = read_lines($path);
	return $subject, join "\n", @body;
}

# Every file of the project that a series can depend on, this tool included.
sub inputs {
	my ($self) = @_;
	my $project = $self->{project};
	my %inputs  = map { ("tools/series/$_" => 1) } files_under("$project/tools/series");

	for my $patch ($self->patches) {
		$inputs{ substr $patch->path, length "$project/" } = 1;
		$inputs{ $_->{source} } = 1 for $patch->additions($project);
	}
	my @inputs = sort keys %inputs;
	return @inputs;
}

1;
