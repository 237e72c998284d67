# SPDX-License-Identifier: GPL-2.0
#
# Steps of a placed series as a unified diff.
package Series::Diff;

use 5.010;
use strict;
use warnings;

use List::Util qw(max min);

my $CONTEXT = 3;

# The file's lines as { text, mark }, where patches $first to $last have marked theirs.
sub marked_lines {
	my ($plan, $path, $first, $last) = @_;
	my @lines;

	for my $line ($plan->lines($path, $last)) {
		my $gone = $line->{gone} // $last + 1;
		my $mark = $gone <= $last ? q{-} : $line->{step} >= $first ? q{+} : q{ };

		push @lines, { text => $line->{text}, mark => $mark } if $gone >= $first;
	}
	return \@lines;
}

# "START,COUNT" of lines $from to $to, on the side that lacks those with $mark.
sub range {
	my ($lines, $from, $to, $mark) = @_;
	my $before = grep { $_->{mark} ne $mark } @{$lines}[ 0 .. $from - 1 ];
	my $count  = grep { $_->{mark} ne $mark } @{$lines}[ $from .. $to ];

	return ($count ? $before + 1 : $before) . ",$count";
}

sub file_diff {
	my ($path, $lines) = @_;
	my @changed = grep { $lines->[$_]{mark} ne q{ } } 0 .. $#{$lines} or return q{};
	my $is_new  = !grep { $_->{mark} ne q{+} } @{$lines};
	my $diff    = ($is_new ? '--- /dev/null' : "--- a/$path") . "\n+++ b/$path\n";

	while (@changed) {
		my $from = max($changed[0] - $CONTEXT, 0);
		my $end  = shift @changed;

		$end = shift @changed while @changed && $changed[0] - $end <= 2 * $CONTEXT + 1;
		my $to = min($end + $CONTEXT, $#{$lines});

		$diff .= sprintf "@@ -%s +%s @@%s\n", (map { range($lines, $from, $to, $_) } qw(+ -)),
		  heading($lines, $from);
		$diff .= $_->{mark} . $_->{text} for @{$lines}[ $from .. $to ];
		$diff .= "\n\\ No newline at end of file\n" if $diff !~ /\n\z/;
	}
	return $diff;
}

# What "diff -p" would print after the second @@.
sub heading {
	my ($lines, $index) = @_;

	while ($index--) {
		return " $1" if $lines->[$index]{text} =~ /^([[:alpha:]_](?:.{0,59}\S)?)/;
	}
	return q{};
}

sub of_steps {
	my ($plan, $first, $last) = @_;

	return join q{}, map { file_diff($_, marked_lines($plan, $_, $first, $last)) } $plan->paths;
}

1;
