# SPDX-License-Identifier: GPL-2.0
#
# Write a placed series as ordinary patches with context.
package Series::Export;

use 5.010;
use strict;
use warnings;

use Series::Diff;
use Series::Files qw(read_file read_lines files_matching same);
use Series::Transaction;

# Not *.patch, so that "git am *.patch" takes the series alone.
my $COMBINED = 'phi-pmu.diff';
my $CONFIG   = 'phi-pmu.config';
my $COVER    = 'cover-letter.txt';

my $NUMBERED = '[0-9][0-9][0-9][0-9]-*.patch';
my $PROJECT  = 'phi-pmu <phi-pmu@localhost>';

sub mail {
	my ($from, $number, $subject, @body) = @_;

	return join "\n", 'From ' . '0' x 40 . ' Mon Sep 17 00:00:00 2001', "From: $from",
	  "Subject: [PATCH $number] $subject", 'MIME-Version: 1.0',
	  'Content-Type: text/plain; charset=UTF-8', 'Content-Transfer-Encoding: 8bit', q{}, @body;
}

# Returns each patch's file name and text. A $sender is the author, and signs off.
sub patch_mails {
	my ($plan, $sender) = @_;
	my @patches = $plan->patches;
	my %files;

	for my $step (1 .. @patches) {
		my $patch = $patches[ $step - 1 ];
		my $body  = $patch->body;

		$body .= ($body =~ /^Fixes: .*\z/m ? "\n" : "\n\n") . "Signed-off-by: $sender" if $sender;
		(my $name = $patch->name) =~ s/^\d*-?/sprintf '%04d-', $step/e;
		$files{$name} = mail($sender // $PROJECT, "$step/" . @patches,
			$patch->subject, $body, '---', Series::Diff::of_steps($plan, $step, $step));
	}
	return %files;
}

# Undef if the series has none.
sub cover_letter {
	my ($plan,    $from) = @_;
	my ($subject, $body) = $plan->catalogue->cover_letter or return;
	my @subjects = map { '  ' . $_->subject . "\n" } $plan->patches;

	return mail($from, '0/' . @subjects, $subject, $body, q{}, join q{}, @subjects);
}

# The patches of an earlier export, which this one replaces.
sub former_patches {
	my ($folder) = @_;
	my @present = files_matching($folder, "{$NUMBERED,series}");
	my %ours =
	  map { $_ => 1 }
	  -e "$folder/$COMBINED" && -e "$folder/series"
	  ? ('series', read_lines("$folder/series"))
	  : ();
	my @foreign = grep { !$ours{$_} } @present;

	die "$folder holds another series ($foreign[0]); choose another folder\n" if @foreign;
	return @present;
}

# Returns the names of the files written.
sub write_files {
	my ($folder, %files) = @_;

	Series::Transaction::make_folder($folder);
	Series::Transaction->new($folder)->commit(\%files);
	my @names = sort grep { defined $files{$_} } keys %files;
	return @names;
}

sub write_series {
	my ($plan, $folder) = @_;
	my %files = patch_mails($plan);
	my $cover = cover_letter($plan, $PROJECT);

	$files{series}    = join q{}, map { "$_\n" } sort keys %files;
	$files{$COMBINED} = Series::Diff::of_steps($plan, 1, scalar $plan->patches);
	$files{$CONFIG}   = join q{}, map { "CONFIG_$_=y\n" } $plan->symbols if $plan->symbols;
	$files{$COVER}    = $cover                                           if defined $cover;
	return write_files($folder, (map { $_ => undef } former_patches($folder)), %files);
}

# The sender may have edited an earlier run's files, so none is replaced.
sub write_submission {
	my ($plan, $folder, $sender) = @_;
	my %files =
	  (patch_mails($plan, $sender), '0000-cover-letter.patch' => cover_letter($plan, $sender));
	my ($other) = grep { !same(read_file("$folder/$_"), $files{$_}) } files_matching($folder, q{*});

	die "$folder holds other files ($other), which git send-email would send too;"
	  . " choose an empty folder\n"
	  if defined $other;
	return write_files($folder, %files);
}

1;
