# SPDX-License-Identifier: GPL-2.0
#
# The description of a hook's place, and the search for it in a file.
# Documentation/hooks.rst gives the language.
package Series::Anchor;

use 5.010;
use strict;
use warnings;

use List::Util qw(min);

use Series::Outline;

my %GAP_AT = (
	'before'   => \&gap_before,
	'after'    => \&gap_after,
	'top of'   => \&gap_at_top,
	'start of' => \&gap_at_start,
	'end of'   => \&gap_at_end,
	'replace'  => \&gaps_around,
);

sub new {
	my ($class, $text) = @_;

	return bless { text => $text, choices => [ map { parse($_) } split /\s+\|\s+/, $text ] },
	  $class;
}

sub parse {
	my ($text) = @_;
	my $normal = join q{ }, split q{ }, $text;
	my ($position, $rest) = $normal =~ /^(before|after|replace|(?:top|start|end) of) (.+)/
	  or die "'$text' does not start with before, after, replace, top of, start of or end of\n";
	my @steps = map {
		my ($pick, $line, $words) = /^(?:(first|last) )?(line )?(.+)/;
		+{ text => $_, pick => $pick, line => $line, words => [ split q{ }, $words ] }
	} reverse split / in /, $rest;

	return { text => $normal, position => $position, steps => \@steps };
}

sub replaces {
	my ($self) = @_;

	return $self->{choices}[0]{position} eq 'replace';
}

# Returns the number of lines that come before the place; for "replace", before each of its ends.
sub find {
	my ($self, $outline) = @_;
	my @gaps;

	my $searched = eval {
		@gaps = @gaps ? @gaps : find_choice($outline, $_) for @{ $self->{choices} };
		1;
	};
	return @gaps if @gaps;
	chomp(my $error = $searched ? 'there is no such place' : $@);
	die $outline->path, ": '$self->{text}': $error\n";
}

sub find_choice {
	my ($outline, $choice) = @_;
	my @steps = @{ $choice->{steps} };
	my $item;

	return 0                            if $choice->{text} eq 'start of file';
	return $outline->line_count         if $choice->{text} eq 'end of file';
	return gap_after_includes($outline) if $choice->{text} eq 'after includes';

	my $definitions = Series::Outline::is_c($outline->path);
	if (@steps > 1 && $steps[0]{text} eq 'file') {
		shift @steps;
		$definitions = 0;
	}
	while (my $step = shift @steps) {
		my @candidates =
		    $step->{line} ? $outline->physical_lines($item)
		  : $item         ? descendants($item)
		  : $definitions  ? grep { defines($_, $step) } $outline->items
		  :                 $outline->items;

		@candidates = grep { $_->{items} } @candidates
		  if @steps || $choice->{position} =~ / of$/;
		$item = choose($outline, $step, @candidates) or return;
	}
	return $GAP_AT{ $choice->{position} }->($outline, $item);
}

sub defines {
	my ($item, $step) = @_;
	my %names = map { $_ => 1 } @{ $item->{names} // [] };

	return scalar grep { $names{$_} } @{ $step->{words} };
}

# A member stands for all that its own braces hold, so the search stops there.
# So it does at a switch within the named one, whose labels are its own.
sub descendants {
	my ($item, $in_switch) = @_;
	my @found;

	$in_switch //= is_switch($item);
	for my $inner (@{ $item->{items} // [] }, $item->{else} // ()) {
		push @found, $inner;
		next if $inner->{aggregate} || $in_switch && is_switch($inner);
		push @found, descendants($inner, $in_switch);
	}
	return @found;
}

sub is_switch {
	my ($item) = @_;

	return scalar $item->{head} =~ /^switch\b/;
}

sub choose {
	my ($outline, $step, @candidates) = @_;
	my @matches = grep {
		Series::Outline::mentions(join(q{ }, $_->{head}, @{ $_->{names} // [] }),
			@{ $step->{words} })
	} @candidates;

	return $matches[-1] if ($step->{pick} // q{}) eq 'last';
	return $matches[0]  if $step->{pick} || @matches < 2;
	die "'$step->{text}' is ambiguous: it matches lines ",
	  join(', ', map { $outline->line_of($_->{from}) } @matches), "\n";
}

sub refuse_governed {
	my ($outline, $item) = @_;

	die 'line ', $outline->line_of($item->{from}),
	  " belongs to an if, an else or a loop without braces\n"
	  if $item->{governed};
	return;
}

sub gap_before {
	my ($outline, $item) = @_;

	refuse_governed($outline, $item);
	return $outline->gap_above_comment($item->{from});
}

sub gap_after {
	my ($outline, $item) = @_;
	my $end = $item->{to};

	refuse_governed($outline, $item);

	# Stay clear of a definition's EXPORT_SYMBOL() or initcall.
	if (my $names = join q{|}, map { quotemeta } @{ $item->{names} // [] }) {
		for my $next (grep { $_->{from} >= $item->{to} } $outline->items) {
			last if $next->{head} !~ /^\w+\((?:[^()]*,\s*)?(?:$names)\);?$/;
			$end = $next->{to};
		}
	}
	return $outline->gap_below($end);
}

sub gaps_around {
	my ($outline, $item) = @_;

	return $outline->gap_above($item->{from}), $outline->gap_below($item->{to});
}

sub brace {
	my ($outline, $item, $which) = @_;

	return $item->{$which} // die 'line ', $outline->line_of($item->{from}), " has no braces\n";
}

sub gap_at_top {
	my ($outline, $item) = @_;

	return $outline->gap_below(brace($outline, $item, 'open') + 1);
}

sub gap_at_end {
	my ($outline, $item) = @_;

	return $outline->gap_above(brace($outline, $item, 'close'));
}

# How an item changes the depth of #if.
sub nesting {
	my ($item) = @_;

	return $item->{head} =~ /^#\s*if/ ? 1 : $item->{head} =~ /^#\s*endif/ ? -1 : 0;
}

my $DECLARATION = qr/^(?!(?:return|goto|case|else|asm)\b)
	(?:\w+[\s*]+\w|\w+\s+\(\*|(?:typeof|DECLARE_\w+|DEFINE_\w+|LIST_HEAD)\()/x;

sub gap_at_start {
	my ($outline, $item) = @_;
	my $gap = gap_at_top($outline, $item);
	my ($depth, $declared, $last) = (0);

	return $gap if $item->{aggregate};
	for my $inner (@{ $item->{items} }) {
		$depth += nesting($inner);
		if ($inner->{head} !~ /^#/) {
			last if $inner->{head} !~ $DECLARATION;
			$declared = 1;
		}
		($last, $declared) = ($inner, 0) if $declared && !$depth;
	}
	return $gap unless $last;
	$gap = $outline->gap_below($last->{to});
	$gap++ while $outline->is_blank($gap + 1);
	return $gap;
}

sub gap_after_includes {
	my ($outline) = @_;
	my ($depth, %last_at_depth) = (0);

	for my $item ($outline->items) {
		last if $item->{head} !~ /^#/;
		$depth += nesting($item);
		$last_at_depth{$depth} = $item if $item->{head} =~ /^#\s*include\b/;
	}
	return unless %last_at_depth;
	return $outline->gap_below($last_at_depth{ min keys %last_at_depth }{to});
}

1;
