# SPDX-License-Identifier: GPL-2.0
#
# A probe: a question about the unpatched tree. Documentation/hooks.rst gives the language.
package Series::Condition;

use 5.010;
use strict;
use warnings;

use List::Util qw(first);

use Series::Outline;

# $keyword is if, unless or needs. $default_path is for words that name no file.
sub new {
	my ($class, $keyword, $text, $default_path) = @_;
	my @questions = map { parse($_, $default_path) } split /\s+\|\s+/, $text;
	my $where     = index($text, $questions[0]{path}) < 0 ? " in $default_path" : q{};

	return
	  bless { keyword => lc $keyword, text => $text, where => $where, questions => \@questions },
	  $class;
}

sub parse {
	my ($text, $default_path) = @_;

	return { absent => $1, path => $2 } if $text =~ /^(!?)file\s+(\S+)$/;
	my ($words, $function, $path) = $text =~ /^(.+?)(?:\s+in\s+(\w+)\(\))?(?:\s+in\s+(\S+))?$/;

	$path //= $default_path
	  // die "'$text' should be 'file PATH' or 'WORDS [in FUNCTION()] in PATH'\n";
	return { words => [ split q{ }, $words ], function => $function, path => $path };
}

# Words in a file or function that is not there are neither found nor absent.
sub answer {
	my ($question, $tree) = @_;
	my $path = $tree->locate($question->{path});

	return ($question->{absent} xor defined $path) unless $question->{words};
	my @words = @{ $question->{words} };

	die "cannot look for '@words' in $question->{path}, which is missing\n" unless defined $path;
	my $code = $tree->outline($path)->code_of($question->{function})
	  // die "cannot look for '@words' in $question->{function}(), which $path lacks\n";
	return Series::Outline::mentions($code, @words);
}

sub holds {
	my ($self, $tree) = @_;
	my $found = first { answer($_, $tree) } @{ $self->{questions} };

	die "it needs '$self->{text}'", $self->{where}, "\n"
	  if !$found && $self->{keyword} eq 'needs';
	return $self->{keyword} eq 'unless' ? !$found : $found;
}

# In order, so that one can guard the next.
sub all_hold {
	my ($conditions, $tree) = @_;

	return !first { !$_->holds($tree) } @{$conditions};
}

1;
