# SPDX-License-Identifier: GPL-2.0
#
# The series that one tree needs, placed on it, in memory.
#
# No patch touches another's lines, so one list describes a file at every step:
# each line carries the number of the patch that brings it, 0 for the tree's own,
# and that of the patch with which it is "gone", if any.
package Series::Plan;

use 5.010;
use strict;
use warnings;

use List::Util qw(max);

use Series::Files qw(read_file);
use Series::Outline;

sub new {
	my ($class, $catalogue, $tree) = @_;
	my $self = bless { catalogue => $catalogue, tree => $tree, patches => [], files => {} },
	  $class;

	$self->refuse_our_lines;
	for my $patch ($catalogue->patches) {
		next if eval { $self->add_patch($patch); 1 };
		chomp(my $error = $@);
		die 'cannot place ', $patch->name, ' on ', $tree->root, ": $error\n";
	}
	die $tree->root, " needs none of the patches\n" unless $self->patches;
	return $self;
}

# The record may be gone, or the series may have come by another way.
sub refuse_our_lines {
	my ($self) = @_;
	my $tree = $self->{tree};
	my %marked;

	for my $hunk (map { $_->hunks } $self->{catalogue}->patches) {
		my $path    = $tree->locate($hunk->{file}) // next;
		my $content = $tree->original($path);

		$marked{$path} = 1
		  if grep { /(?:\b|_)phi[_\/]/i && index($content, $_) >= 0 } @{ $hunk->{lines} };
	}
	return unless %marked;
	die join("\n  ", $tree->root . ' is patched already, without a record of it:', sort keys %marked),
	  "\nNothing was changed. If git am or patch brought the series, undo it with the same",
	  " tool.\nOtherwise restore the tree's own files, as with \"git checkout .\"\n";
}

# Whether the tree has the hunk's lines on either side of its place.
sub has_lines {
	my ($self, $hunk) = @_;
	my $tree  = $self->{tree};
	my $path  = $tree->locate($hunk->{file}) // return 0;
	my ($gap) = $hunk->{anchor}->find($tree->outline($path));
	my @lines = split /^/, $tree->original($path);
	my $count = @{ $hunk->{lines} };
	my @near  = grep { defined } @lines[ max($gap - $count, 0) .. $gap + $count - 1 ];

	return $count && index(join(q{}, "\n", @near), join q{}, "\n", @{ $hunk->{lines} }) >= 0;
}

sub add_patch {
	my ($self, $patch) = @_;
	my $tree = $self->{tree};

	return unless $patch->applies_to($tree);
	my @additions = $patch->additions($self->{catalogue}->project, $tree);
	my @hunks     = $patch->hunks_for($tree);

	# A fix that the tree has taken as it is.
	return if !@additions && @hunks && @hunks == grep { $self->has_lines($_) } @hunks;

	my $step = push @{ $self->{patches} }, $patch;
	$self->add_file($step, $_)   for @additions;
	$self->add_option($step, $_) for $patch->options_for($tree);
	$self->add_hunk($step, $_)   for @hunks;
	return;
}

sub open_file {
	my ($self, $path, $content, $step) = @_;

	die "$path has DOS line ends, with which a kernel does not build;"
	  . " unpack or check out the tree again on Linux\n"
	  if $content =~ /\A.*\r\n/;
	return $self->{files}{$path} =
	  { content => $content, step => $step, base => [ split /^/, $content ], inserted => [] };
}

sub add_file {
	my ($self, $step, $addition) = @_;
	my ($source, $path) = @{$addition}{qw(source path)};
	my $content = read_file($self->{catalogue}->project . "/$source");

	die "$path exists already; was the tree patched with git am or patch?\n"
	  if defined $self->{tree}->original($path);
	if (my $earlier = $self->{files}{$path}) {
		return if $earlier->{source} eq $source;
		die "both $earlier->{source} and $source would become $path\n";
	}
	die "$source is empty, which a patch cannot express\n" if $content eq q{};
	$content =~ s/\r\n/\n/g;

	# An option arrives with its code, so the menu starts out empty.
	if ($source eq 'Kconfig') {
		$self->{options}{$2} = $1 while $content =~ s/^(config (\w+)\n(?:(?:\t.*)?\n)*)//m;
		$self->{menu} = $path;
	}
	$self->open_file($path, $content, $step)->{source} = $source;
	return;
}

sub add_option {
	my ($self, $step, $option) = @_;

	die "Config: comes before the patch that adds Kconfig\n" unless $self->{menu};
	my $entry = delete $self->{options}{ $option->{symbol} }
	  // die "Kconfig has no option $option->{symbol}, or an earlier patch brought it\n";
	my $file = $self->{files}{ $self->{menu} };
	my ($end) = grep { $file->{base}[$_] =~ /^endmenu/ } 0 .. $#{ $file->{base} };

	if ($option->{bool}) {
		$entry =~ s/^\ttristate\b/\tbool/m;
		$entry =~ s/^\t  To compile this driver as a module.*\n(?:.+\n)*\n//m;
	}
	push @{ $file->{inserted}[ $end // @{ $file->{base} } ] },
	  map { +{ text => $_, step => $step } } split /^/, $entry;
	push @{ $self->{symbols} }, $option->{symbol};
	return;
}

sub add_hunk {
	my ($self, $step, $hunk) = @_;
	my $path =
	  $self->{files}{ $hunk->{file} } ? $hunk->{file} : $self->{tree}->locate($hunk->{file});

	die "$hunk->{file} is missing; is this a full source tree?\n" unless defined $path;
	my $file = $self->{files}{$path}
	  // $self->open_file($path, $self->{tree}->original($path), 0);
	my $outline = $file->{outline} //=
	  $file->{step} ? Series::Outline->new($path, $file->{content}) : $self->{tree}->outline($path);
	my ($start, $gap) = $hunk->{anchor}->find($outline);

	$gap //= $start;
	for my $line ($start .. $gap - 1) {
		die "an earlier hunk replaces line ${\ ($line + 1)} of $path too\n" if $file->{gone}[$line];
		$file->{gone}[$line] = $step;
	}
	die "$path does not end with a newline\n" if $gap && $file->{base}[ $gap - 1 ] !~ /\n/;
	push @{ $file->{inserted}[$gap] },
	  map { +{ text => $_, step => $step, hunk => $hunk } } @{ $hunk->{lines} };
	return;
}

sub catalogue {
	my ($self) = @_;

	return $self->{catalogue};
}

sub tree {
	my ($self) = @_;

	return $self->{tree};
}

sub patches {
	my ($self) = @_;

	return @{ $self->{patches} };
}

# The Kconfig symbols that the series brings.
sub symbols {
	my ($self) = @_;

	return @{ $self->{symbols} // [] };
}

sub paths {
	my ($self) = @_;
	my @paths = sort keys %{ $self->{files} };

	return @paths;
}

# A file's lines, as { text, step, gone }, up to those of patch $last.
sub lines {
	my ($self, $path, $last) = @_;
	my $file = $self->{files}{$path};
	my @base =
	  map { +{ text => $file->{base}[$_], step => $file->{step}, gone => $file->{gone}[$_] } }
	  0 .. $#{ $file->{base} };

	return grep { $_->{step} <= $last }
	  map { (@{ $file->{inserted}[$_] // [] }, $base[$_] // ()) } 0 .. @base;
}

sub patched_files {
	my ($self) = @_;
	my $last = $self->patches;
	my %content;

	for my $path ($self->paths) {
		$content{$path} = join q{}, map { $_->{gone} ? () : $_->{text} } $self->lines($path, $last);
	}
	return \%content;
}

# Where a patch's hunks go, as unified diffs count: { hunk, old, new }.
sub places {
	my ($self, $patch) = @_;
	my ($step) = grep { $self->{patches}[ $_ - 1 ] == $patch } 1 .. $self->patches;
	my (@places, %seen);

	for my $path ($self->paths) {
		my ($old, $new) = (0, 0);

		for my $line ($self->lines($path, $step)) {
			$new++;
			if ($line->{step} < $step || !$line->{hunk}) {
				$old++;
			} elsif (!$seen{ $line->{hunk} }++) {
				push @places, { hunk => $line->{hunk}, old => $old, new => $new };
			}
		}
	}
	return @places;
}

1;
