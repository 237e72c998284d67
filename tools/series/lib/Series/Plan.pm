# SPDX-License-Identifier: GPL-2.0
#
# A target's series, placed on one tree, in memory.
#
# Since patches only insert, one list of lines describes a file at every step:
# each line carries the number of the patch that brings it, 0 for the tree's own.
package Series::Plan;

use 5.010;
use strict;
use warnings;

use Series::Files qw(read_file);
use Series::Outline;

sub new {
	my ($class, $target, $tree) = @_;
	my @patches = grep { $_->applies_to($tree) } $target->patches;
	my $self    = bless { target => $target, tree => $tree, patches => \@patches, files => {} },
	  $class;

	die 'the target ', $target->name, " has no patches\n" unless @patches;
	for my $step (1 .. @patches) {
		my $patch     = $patches[ $step - 1 ];
		my @additions = $patch->additions($target->project);
		my $placed    = eval {
			$self->add_file($step, $_)   for @additions;
			$self->add_option($step, $_) for $patch->options_for($tree);
			$self->add_hunk($step, $_)   for $patch->hunks_for($tree);
			1;
		};
		chomp(my $error = $@);
		die 'cannot place ', $target->name, q{/}, $patch->name, ' on ', $tree->root,
		  ": $error\n"
		  unless $placed;
	}
	return $self;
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
	my $content = read_file($self->{target}->project . "/$source");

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
	my $gap =
	  $hunk->{anchor}->find($file->{outline} //= Series::Outline->new($path, $file->{content}));

	die "$path does not end with a newline\n" if $gap && $file->{base}[ $gap - 1 ] !~ /\n/;
	push @{ $file->{inserted}[$gap] },
	  map { +{ text => $_, step => $step, hunk => $hunk } } @{ $hunk->{lines} };
	return;
}

sub target {
	my ($self) = @_;

	return $self->{target};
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

# A file's lines, as { text, step }, once $last patches are applied.
sub lines {
	my ($self, $path, $last) = @_;
	my $file = $self->{files}{$path};
	my @base = map { +{ text => $_, step => $file->{step} } } @{ $file->{base} };

	return grep { $_->{step} <= $last }
	  map { (@{ $file->{inserted}[$_] // [] }, $base[$_] // ()) } 0 .. @base;
}

sub patched_files {
	my ($self) = @_;
	my $last = $self->patches;
	my %content;

	$content{$_} = join q{}, map { $_->{text} } $self->lines($_, $last) for $self->paths;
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
