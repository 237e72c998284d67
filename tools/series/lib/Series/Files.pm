# SPDX-License-Identifier: GPL-2.0
#
# Whole-file reads and writes that fail loudly.
package Series::Files;

use 5.010;
use strict;
use warnings;

use Exporter qw(import);
use File::Glob qw(bsd_glob GLOB_BRACE GLOB_QUOTE);
use IO::Handle;

our @EXPORT_OK = qw(read_file read_lines write_file same files_matching files_under);

# Returns undef if there is no such file.
sub read_file {
	my ($path) = @_;
	my $content;

	if (open my $file, '<:raw', $path) {
		local $/ = undef;
		$content = <$file> // die "cannot read $path: $!\n";
		close $file;
	} elsif (!$!{ENOENT}) {
		die "cannot read $path: $!\n";
	}
	return $content;
}

# The lines of a file that people edit, whichever line ends their editor saves.
sub read_lines {
	my ($path) = @_;

	return split /\r?\n/, read_file($path) // die "$path is missing\n";
}

sub write_file {
	my ($path, $content) = @_;

	open my $file, '>:raw', $path or die "cannot write $path: $!\n";
	my $written = print({$file} $content) && $file->flush && $file->sync;
	my $error   = $!;
	close $file and $written or die "cannot write $path: ${\ ($written ? $! : $error)}\n";
	return;
}

# Compares two results of read_file.
sub same {
	my ($one, $other) = @_;

	return defined $one ? defined $other && $one eq $other : !defined $other;
}

# The files that a shell pattern names, relative to $root.
sub files_matching {
	my ($root, $pattern) = @_;
	(my $quoted = $root) =~ s/([][\\*?{}])/\\$1/g;

	my @files = sort map { substr $_, length "$root/" }
	  grep { -f } bsd_glob("$quoted/$pattern", GLOB_BRACE | GLOB_QUOTE);
	return @files;
}

# Every file below $root, relative to it.
sub files_under {
	my ($root) = @_;

	opendir my $entries, $root or return;
	my @files = map {
		my $name = $_;
		-f "$root/$name" ? $name : map { "$name/$_" } files_under("$root/$name")
	} grep { !/^\.\.?$/ } readdir $entries;

	@files = sort @files;
	return @files;
}

1;
