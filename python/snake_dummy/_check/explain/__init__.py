"""Why a solution fails. Each step gives findings, which are data; none gives a sentence."""
