# SPDX-License-Identifier: GPL-2.0
#
# Change several files of a folder, all of them or none.
#
# Everything that needs disk space goes into a journal first: for file number N,
# N.old, N.new, and N.staged, a second copy of N.new. The list of paths is the
# last to appear and the first to go, and while it exists the change is undone,
# by this run or the next. The files themselves are only ever renamed over, so
# none is seen half-written and other hard links to them keep their content.
package Series::Transaction;

use 5.010;
use strict;
use warnings;

use Fcntl          qw(:flock S_IMODE);
use File::Basename qw(dirname);
use File::Path     qw(rmtree);

use Series::Files qw(read_file read_lines write_file same);

my $JOURNAL = '.phi-pmu-journal';

sub take_lock {
	my ($root, $kind) = @_;

	open my $lock, '<', $root or die "cannot open $root: $!\n";

	# NFS cannot lock a folder, which is no reason to refuse the work.
	die "$root is in use by another run\n"
	  if !flock($lock, $kind | LOCK_NB) && $!{EWOULDBLOCK};
	return $lock;
}

# Keeps writers away for as long as the result is kept.
sub read_lock {
	my ($root) = @_;
	my $lock = take_lock($root, LOCK_SH);

	die "a run on $root was interrupted; apply or revert puts it in order\n"
	  if -e "$root/$JOURNAL/paths";
	return $lock;
}

sub new {
	my ($class, $root) = @_;
	my $self = bless { root => $root, journal => "$root/$JOURNAL" }, $class;

	$self->{lock}        = take_lock($root, LOCK_EX);
	$self->{interrupted} = -e $self->{journal};
	if ($self->{interrupted}) {
		$self->roll_back;
		warn "series: cleaned up after an interrupted run on $root\n";
	}
	return $self;
}

sub was_interrupted {
	my ($self) = @_;

	return $self->{interrupted};
}

# $contents maps paths to their new content, or to undef for removal.
sub commit {
	my ($self, $contents) = @_;
	my @paths =
	  grep { !same(read_file("$self->{root}/$_"), $contents->{$_}) } sort keys %{$contents};

	return unless @paths;

	# Finishing takes no longer than undoing would.
	local @SIG{qw(HUP INT QUIT TERM XFSZ)} = ('IGNORE') x 5;
	my $done = eval {
		$self->write_journal(\@paths, $contents);
		$self->replace($paths[$_], "$_.staged") for 0 .. $#paths;
		unlink "$self->{journal}/paths" or die "cannot update $self->{journal}: $!\n";
	};
	if (!$done) {
		chomp(my $error = $@);
		die "$error; nothing was changed\n" if eval { $self->roll_back; 1 };
		die "$error; undoing the run failed too: $@",
		  "$self->{root} is half changed. Remove the cause and run this again\n";
	}
	rmtree($self->{journal});
	return;
}

# What does not exist yet has the owner of the nearest folder that does. Only
# root can give a file away, and only root needs to.
sub give_owner_of {
	my ($model, $path) = @_;

	$model = dirname($model) until -e $model;
	chown +(stat $model)[ 4, 5 ], $path;
	return;
}

sub write_journal {
	my ($self, $paths, $contents) = @_;
	my $journal = $self->{journal};

	mkdir $journal or die "cannot write in $self->{root}: $!\n";
	give_owner_of($self->{root}, $journal);
	for my $number (0 .. $#{$paths}) {
		my $file = "$self->{root}/$paths->[$number]";
		my $new  = $contents->{ $paths->[$number] };
		my %copy = (old => read_file($file), new => $new, staged => $new);
		my $mode = (stat $file)[2];

		die "$file is a symbolic link\n" if -l $file;
		for my $kind (grep { defined $copy{$_} } sort keys %copy) {
			write_file("$journal/$number.$kind", $copy{$kind});
			give_owner_of($file, "$journal/$number.$kind");
			chmod S_IMODE($mode), "$journal/$number.$kind" if defined $mode;
		}
	}
	write_file("$journal/paths.staged",
		join q{}, map { (-e "$self->{root}/$_" ? 1 : 0) . " $_\n" } @{$paths});
	rename "$journal/paths.staged", "$journal/paths" or die "cannot update $journal: $!\n";
	return;
}

# Moves a file of the journal to $path; if the journal has none, removes $path.
sub replace {
	my ($self, $path, $entry) = @_;
	my ($from, $to) = ("$self->{journal}/$entry", "$self->{root}/$path");

	if (-e $from) {
		make_folder(dirname($to));
		rename $from, $to or die "cannot replace $to: $!\n";

		# Whatever was built from the former content must look out of date.
		utime undef, undef, $to;
		return;
	}
	unlink $to or $!{ENOENT} or die "cannot remove $to: $!\n";
	rmdir "$self->{root}/$path" while ($path = dirname($path)) ne q{.};
	return;
}

sub make_folder {
	my ($folder) = @_;

	return if -d $folder;
	make_folder(dirname($folder));
	mkdir $folder or die "cannot create $folder: $!\n";
	give_owner_of(dirname($folder), $folder);
	return;
}

# Writes no file, and can itself fail or be interrupted and run again.
sub roll_back {
	my ($self)  = @_;
	my $journal = $self->{journal};
	my @lines   = -e "$journal/paths" ? read_lines("$journal/paths") : ();

	for my $number (0 .. $#lines) {
		my ($existed, $path) = split / /, $lines[$number], 2;
		my $file = "$self->{root}/$path";
		my ($now, $old, $new) = map { read_file($_) } $file, "$journal/$number.old",
		  "$journal/$number.new";

		# Either it was never replaced, or N.old has been moved back already.
		next if $existed && (!defined $old || same($now, $old));
		die "$file was edited after an interrupted run; move it away and try again\n"
		  if defined $now && !same($now, $new);
		$self->replace($path, "$number.old");
	}
	unlink "$journal/paths";
	rmtree($journal);
	return;
}

1;
