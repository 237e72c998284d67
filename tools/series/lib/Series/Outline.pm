# SPDX-License-Identifier: GPL-2.0
#
# A file as a tree of items that anchors can name. An item is a hash:
#
#   from, to     its extent, as offsets into the file
#   head         the text that an anchor's words are looked for in
#   names        what it defines, if it is a top-level definition
#   open, close  the offsets of its braces, and
#   items        what is between them
#   governed     true if it is the unbraced body of an if, an else or a loop
#
# A place is a "gap": the number of lines that come before it.
package Series::Outline;

use 5.010;
use strict;
use warnings;

use Series::Outline::C;
use Series::Outline::Text;

sub is_c {
	my ($path) = @_;

	return $path =~ /\.(?:c|h|inc)$/;
}

# Comments become form feeds: white space that can be told from empty lines.
# Their extents are added to @$comments.
sub without_comments {
	my ($path, $text, $comments) = @_;
	my $comment = is_c($path) ? qr{/\*.*?\*/|//[^\n]*}s : qr/(?<!\S)#[^\n]*/;
	my $string  = Series::Outline::C::string_pattern();
	my $blanked = $text;

	while ($text =~ m{(?=["'/#])(?:$string|($comment))}g) {
		next unless defined $1;
		push @{$comments}, [ $-[1], $+[1] ];
		substr($blanked, $-[1], $+[1] - $-[1]) =~ tr/\n/\f/c;
	}
	return $blanked;
}

# Whether $text has each of the words, and none of those marked "!".
sub mentions {
	my ($text, @words) = @_;

	for (@words) {
		my ($not, $word) = /^(!(?=\w))?(.+)/;
		my $pattern =
		  ($word =~ /^\w/ ? '\b' : q{}) . quotemeta($word) . ($word =~ /\w$/ ? '\b' : q{});

		return 0 unless $not xor $text =~ /$pattern/;
	}
	return 1;
}

sub new {
	my ($class, $path, $content) = @_;
	my $self = bless { path => $path, comments => [] }, $class;

	$self->{text}  = without_comments($path, $content, $self->{comments});
	$self->{lines} = [ split /^/, $self->{text} ];
	return $self;
}

sub path {
	my ($self) = @_;

	return $self->{path};
}

sub line_count {
	my ($self) = @_;

	return scalar @{ $self->{lines} };
}

sub items {
	my ($self) = @_;

	$self->{items} //=
	    is_c($self->{path})
	  ? Series::Outline::C::parse(@{$self}{qw(path text)})
	  : Series::Outline::Text::parse(@{$self}{qw(path text)});
	return @{ $self->{items} };
}

# The text of the definitions of $name, or undef. Without a name, that of the file.
sub code_of {
	my ($self, $name) = @_;

	return $self->{text} unless defined $name;
	my @definitions = grep {
		grep { $_ eq $name } @{ $_->{names} // [] }
	} $self->items or return;
	return join "\n",
	  map { substr $self->{text}, $_->{from}, $_->{to} - $_->{from} } @definitions;
}

# The physical lines of an item, or of the file, as items.
sub physical_lines {
	my ($self, $scope) = @_;
	my $lines = Series::Outline::Text::split_items($self->{text}, qr/\S(?:.*\S)?/);

	return grep { !$scope || $_->{to} > $scope->{from} && $_->{from} < $scope->{to} } @{$lines};
}

sub line_of {
	my ($self, $offset) = @_;

	return 1 + (substr($self->{text}, 0, $offset) =~ tr/\n//);
}

sub is_blank {
	my ($self, $line) = @_;

	return $line <= $self->line_count && $self->{lines}[ $line - 1 ] =~ /^[ \t]*$/;
}

sub inside_comment {
	my ($self, $gap) = @_;
	my $offset = length join q{}, @{ $self->{lines} }[ 0 .. $gap - 1 ];

	return scalar grep { $_->[0] < $offset && $offset < $_->[1] } @{ $self->{comments} };
}

sub refuse_shared_line {
	my ($self, $offset) = @_;

	die "line ${\ $self->line_of($offset)} has other code where the hook would go\n";
}

# The gap above the code that starts at $offset.
sub gap_above {
	my ($self, $offset) = @_;
	my $start = rindex($self->{text}, "\n", $offset) + 1;
	my $gap   = $self->line_of($offset) - 1;

	$self->refuse_shared_line($offset)
	  if substr($self->{text}, $start, $offset - $start) =~ /\S/;
	$gap-- while $self->inside_comment($gap);
	return $gap;
}

# The same, but also above the comment that describes that code.
sub gap_above_comment {
	my ($self, $offset) = @_;
	my $gap = my $top = $self->gap_above($offset);

	# Line 1 is the licence, which has to stay first.
	while ($gap > 1 && $self->{lines}[ $gap - 1 ] !~ /\S/) {
		last if $self->is_blank($gap) && !$self->inside_comment($gap);
		$gap--;
		$top = $gap unless $self->inside_comment($gap);
	}
	return $top;
}

# The gap below the code that ends just before $offset.
sub gap_below {
	my ($self, $offset) = @_;
	my $gap = $self->line_of($offset - 1);

	$self->refuse_shared_line($offset) if substr($self->{text}, $offset) =~ /\A[^\n]*\S/;
	$gap++ while $self->inside_comment($gap);
	return $gap;
}

1;
