# SPDX-License-Identifier: GPL-2.0
#
# A committed patch: its message, its fields, and hunks that hold new lines alone.
package Series::Patch;

use 5.010;
use strict;
use warnings;

use File::Basename qw(basename);

use Series::Anchor;
use Series::Condition;
use Series::Files qw(read_lines files_matching);

sub new {
	my ($class, $path) = @_;
	my $self = bless { path => $path, map { $_ => [] } qw(add config conditions hunks) },
	  $class;
	my @lines = read_lines($path);
	my @left  = @lines;

	my $parsed = eval {
		$self->parse_message(\@left);
		$self->parse_field(shift @left) while @left && $left[0] !~ /^--- /;
		$self->{preamble} = [ @lines[ 0 .. $#lines - @left ] ];
		$self->parse_file(\@left) while @left;
		1;
	};
	chomp(my $error = $@);
	die "$path:${\ (@lines - @left)}: $error\n" unless $parsed;
	return $self;
}

sub parse_message {
	my ($self, $lines) = @_;
	my @message;

	push @message, shift @{$lines} while @{$lines} && $lines->[0] !~ /^---\s*$/;
	defined shift @{$lines} or die "no '---' line ends the message\n";
	my ($headers, $body) = split /\n\s*\n/, join("\n", @message), 2;
	($self->{subject}) =
	  ($headers // q{}) =~ /^Subject:\s*(?:\[PATCH[^]]*\]\s*)?(\S.*(?:\n\s.*)*)/mi
	  or die "the message has no Subject\n";
	$self->{subject} = join q{ }, split q{ }, $self->{subject};
	($self->{body}) = ($body // q{}) =~ /(.*\S)/s or die "the message does not say why\n";
	return;
}

sub check_path {
	my ($path) = @_;

	die "'$path' is not a path inside the tree\n" if $path =~ m{^/|(?:^|/)\.\.(?:/|$)|\s};
	return $path;
}

sub parse_field {
	my ($self, $line) = @_;

	return if $line !~ /\S/;
	my ($field, $value) = $line =~ /^(Add|Config|If|Unless|Needs):\s*(\S.*?)\s*$/i
	  or die "expected Add:, Config:, If:, Unless:, Needs: or '--- a/FILE'\n";
	if (lc $field eq 'add') {
		my ($files,    $conditions)  = split_conditions($value);
		my ($patterns, $destination) = split /\s*->\s*/, $files, 2;
		my @patterns = map { check_path($_) } split q{ }, $patterns;

		check_path($destination // q{});
		push @{ $self->{add} },
		  { patterns => \@patterns, destination => $destination, conditions => $conditions };
	} elsif (lc $field eq 'config') {
		my ($option, $conditions) = split_conditions($value);
		my ($symbol, $bool)       = $option =~ /^(\w+)(\s+bool)?$/
		  or die "expected 'Config: SYMBOL' or 'Config: SYMBOL bool'\n";

		push @{ $self->{config} }, { symbol => $symbol, bool => $bool && $conditions };
	} else {
		push @{ $self->{conditions} }, Series::Condition->new($field, $value);
	}
	return;
}

# "TEXT; if ...; unless ..."
sub split_conditions {
	my ($line, $file) = @_;
	my ($text, @conditions) = split /\s*;\s*(?=(?:if|unless|needs)\s)/, $line;

	return $text, [ map { Series::Condition->new(split(q{ }, $_, 2), $file) } @conditions ];
}

sub skip_blank {
	my ($lines) = @_;

	shift @{$lines} while @{$lines} && $lines->[0] !~ /\S/;
	return;
}

sub starts_file {
	my ($lines) = @_;

	return @{$lines} > 1 && $lines->[0] =~ m{^--- a/} && $lines->[1] =~ m{^\+\+\+ b/};
}

sub parse_file {
	my ($self, $lines) = @_;

	if (!starts_file($lines)) {
		shift @{$lines};
		die "a patch holds no line of its target: expected '+', '\@\@', or '--- a/FILE' and '+++ b/FILE'\n";
	}
	my ($old, $file) = map { m{^\S+ [ab]/(.*?)\s*$} } splice @{$lines}, 0, 2;
	die "the two file names differ\n" if $old ne $file;
	check_path($file);
	do { $self->parse_hunk($file, $lines) } while @{$lines} && $lines->[0] =~ /^@@/;
	return;
}

sub parse_hunk {
	my ($self, $file, $lines) = @_;
	my ($text) = (shift @{$lines} // q{}) =~ /^@@[-+,\d\s]*@@\s*(\S.*?)\s*$/
	  or die "expected '\@\@ ... \@\@ ANCHOR'\n";
	my ($anchor, $conditions) = split_conditions($text, $file);
	my $hunk = {
		file       => $file,
		text       => $text,
		anchor     => Series::Anchor->new($anchor),
		conditions => $conditions,
		lines      => [],
	};

	push @{ $hunk->{lines} }, substr(shift @{$lines}, 1) . "\n"
	  while @{$lines} && $lines->[0] =~ /^\+/;
	die "the hunk does not start with a '+' line\n"
	  unless @{ $hunk->{lines} } || $hunk->{anchor}->replaces;
	push @{ $self->{hunks} }, $hunk;
	skip_blank($lines);
	return;
}

sub path {
	my ($self) = @_;

	return $self->{path};
}

sub name {
	my ($self) = @_;

	return basename($self->{path});
}

sub subject {
	my ($self) = @_;

	return $self->{subject};
}

sub body {
	my ($self) = @_;

	return $self->{body};
}

sub options_for {
	my ($self, $tree) = @_;

	return
	  map { +{ %{$_}, bool => $_->{bool} && Series::Condition::all_hold($_->{bool}, $tree) } }
	  @{ $self->{config} };
}

sub applies_to {
	my ($self, $tree) = @_;

	return Series::Condition::all_hold($self->{conditions}, $tree);
}

sub hunks {
	my ($self) = @_;

	return @{ $self->{hunks} };
}

sub hunks_for {
	my ($self, $tree) = @_;

	return grep { Series::Condition::all_hold($_->{conditions}, $tree) } @{ $self->{hunks} };
}

# What a build in the checkout leaves among the sources.
my $BUILD_PRODUCT = qr/(?:\.(?:o|ko|a|mod|mod\.c|order|symvers|orig|rej)|~)$/;

# The files to add to $tree, or to any: their source in the project, and their path in the tree.
sub additions {
	my ($self, $project, $tree) = @_;
	my @additions;

	for my $add (@{ $self->{add} }) {
		next if $tree && !Series::Condition::all_hold($add->{conditions}, $tree);
		my $destination = $add->{destination};
		my %left_out =
		  map { $_ => 1 }
		  map { /^!(.*)/ ? files_matching($project, $1) : () } @{ $add->{patterns} };

		for my $pattern (grep { !/^!/ } @{ $add->{patterns} }) {
			my @sources = grep { !/$BUILD_PRODUCT/ } files_matching($project, $pattern)
			  or die "$self->{path}: no file matches '$pattern'\n";

			for my $source (grep { !$left_out{$_} } @sources) {
				my $path = $destination // $source;

				$path .= basename($source) if $path =~ m{/$};
				push @additions, { source => $source, path => check_path($path) };
			}
		}
	}
	return @additions;
}

# The patch's own text, with the hunks of @places at theirs: { hunk, old, new }.
sub renumbered {
	my ($self, @places) = @_;
	my @text = map { "$_\n" } @{ $self->{preamble} };
	my %seen = map { $_->{hunk} => 1 } @places;

	push @places, map { +{ hunk => $_ } } grep { !$seen{$_} } $self->hunks;
	for my $file (grep { !$seen{$_}++ } map { $_->{file} } $self->hunks) {
		push @text, "--- a/$file\n", "+++ b/$file\n";
		for my $place (grep { $_->{hunk}{file} eq $file } @places) {
			my @lines = map { "+$_" } @{ $place->{hunk}{lines} };
			my $range = $place->{new} ? " -$place->{old},0 +$place->{new}," . @lines : q{};

			push @text, "\@\@$range \@\@ $place->{hunk}{text}\n", @lines;
		}
	}
	return join q{}, @text;
}

1;
