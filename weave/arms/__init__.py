"""What an agent is given. Each kind of arm is one file here, and is found by being here."""
