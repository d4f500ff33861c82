"""What a student and a teacher see in a lesson."""
