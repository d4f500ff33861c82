"""The live room: a class joins from their phones, and what they do appears on the projector.

`view` is the teacher's widget, and `server` carries the phones' messages. Both talk to one `Session`, which
holds the `Roll` of students and the activity in hand.
"""
