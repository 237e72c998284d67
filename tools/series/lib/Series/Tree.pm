# SPDX-License-Identifier: GPL-2.0
#
# A source tree, seen as it is without our series, and the record of what we
# did to it: .phi-pmu/patched holds each file as we wrote it, and
# .phi-pmu/original what it was before. Any version of the project can
# therefore revert or update a tree that another one patched.
package Series::Tree;

use 5.010;
use strict;
use warnings;

use List::Util qw(first);

use Series::Files qw(read_file same files_under);
use Series::Outline;
use Series::Transaction;

my $RECORD = '.phi-pmu';

# Linux 4.6 moved the x86 perf code, and RHEL 7.3 followed.
my %X86_MOVED = (
	'core.c'       => 'perf_event.c',
	'perf_event.h' => 'perf_event.h',
	'intel/core.c' => 'perf_event_intel.c',
	map { ("intel/$_" => "perf_event_intel_$_") }
	  qw(ds.c lbr.c rapl.c uncore.c uncore.h uncore_snbep.c),
);
my %FORMER_NAME = (
	(map { ("arch/x86/events/$_" => "arch/x86/kernel/cpu/$X86_MOVED{$_}") } keys %X86_MOVED),
	'arch/x86/events/intel/knc.c' => 'arch/x86/kernel/cpu/perf_event_knc.c',
	'kernel/events/core.c'        => 'kernel/perf_event.c',
	'Documentation/admin-guide/kernel-parameters.txt' => 'Documentation/kernel-parameters.txt',
	'Documentation/userspace-api/ioctl/ioctl-number.rst' => 'Documentation/ioctl/ioctl-number.txt',
);
my %OTHER_NAME = (%FORMER_NAME, reverse %FORMER_NAME);

sub new {
	my ($class, $root) = @_;

	die "$root is not a directory\n" unless -d $root;
	return bless { root => $root }, $class;
}

sub for_reading {
	my ($class, $root) = @_;
	my $self = $class->new($root);

	$self->{lock} = Series::Transaction::read_lock($root);
	return $self->load_record;
}

sub for_writing {
	my ($class, $root) = @_;
	my $self = $class->new($root);

	$self->{transaction} = Series::Transaction->new($root);
	return $self->load_record;
}

sub load_record {
	my ($self) = @_;
	my $root   = $self->{root};
	my %files  = map {
		$_ => {
			now      => read_file("$root/$_"),
			patched  => read_file("$root/$RECORD/patched/$_"),
			original => read_file("$root/$RECORD/original/$_"),
		}
	} files_under("$root/$RECORD/patched");

	# After "git checkout" and "git clean" the record is all that is left of us.
	my $live =
	  grep { defined $_->{original} ? same($_->{now}, $_->{patched}) : defined $_->{now} }
	  values %files;
	$self->{files} = $live ? \%files : {};
	return $self;
}

sub root {
	my ($self) = @_;

	return $self->{root};
}

sub is_patched {
	my ($self) = @_;

	return scalar keys %{ $self->{files} };
}

sub was_interrupted {
	my ($self) = @_;

	return $self->{transaction}->was_interrupted;
}

# A file's content without our series, or undef.
sub original {
	my ($self, $path) = @_;
	my $file = $self->{files}{$path};

	return $file ? $file->{original} : read_file("$self->{root}/$path");
}

# The name that a file has in this tree, or undef.
sub locate {
	my ($self, $path) = @_;

	return first { defined $self->original($_) } $path, $OTHER_NAME{$path} // ();
}

sub outline {
	my ($self, $path) = @_;

	return $self->{outlines}{$path} //= Series::Outline->new($path, $self->original($path));
}

# "linux-6.1.8", "linux-2.6.38.8", "linux-3.10.0-327.13.1.el7.2", "qemu-10.0.2", or undef.
sub release {
	my ($self) = @_;
	my $text  = join "\n", map { $self->original($_) // () } qw(Makefile Makefile.rhelver);
	my %field = $text =~ /^(\w+)[ \t]*=[ \t]*([\d.]+)[ \t\r]*$/mg;
	my $release;

	if (3 == grep { defined } @field{qw(VERSION PATCHLEVEL SUBLEVEL)}) {
		$release = 'linux-' . join q{.}, @field{qw(VERSION PATCHLEVEL SUBLEVEL)};
		$release .= $field{EXTRAVERSION} // q{};
		$release .= sprintf '-%s.el%d.%d', map { $_ // 0 } @field{qw(RHEL_RELEASE RHEL_MAJOR RHEL_MINOR)}
		  if $field{RHEL_MAJOR};
	} elsif (defined $self->original('qemu-options.hx')) {
		($release) = map { "qemu-$_" } ($self->original('VERSION') // q{}) =~ /([\d.]+)/;
	}
	return $release;
}

sub refuse_edits {
	my ($self) = @_;
	my $files  = $self->{files};
	my @edited = grep {
		my $file = $files->{$_};
		!same($file->{now}, $file->{patched}) && !same($file->{now}, $file->{original})
	} sort keys %{$files};

	return unless @edited;
	die join("\n  ", "files of $self->{root} were edited after it was patched:", @edited),
	  "\nNothing was changed. Save your edits, then copy these files back from",
	  " $self->{root}/$RECORD/patched\n";
}

# Makes the tree the original one plus $contents, a map from path to content.
sub install {
	my ($self, $contents) = @_;
	my %change = map { ("$RECORD/$_" => undef) } files_under("$self->{root}/$RECORD");

	$self->refuse_edits;
	$change{$_} = $self->original($_) for keys %{ $self->{files} };
	for my $path (keys %{$contents}) {
		$change{$path} = $change{"$RECORD/patched/$path"} = $contents->{$path};
		$change{"$RECORD/original/$path"} = $self->original($path);
		$change{"$RECORD/.gitignore"}     = "*\n";
	}
	$self->{transaction}->commit(\%change);
	return;
}

1;
