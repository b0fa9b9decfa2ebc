import { translated } from '../../../ui/language';

export const rulesText = translated(
  {
    howToShoot: {
      pull: 'Slide the blue striker along your baseline, pull it back like a catapult, and let go. The further you pull, the harder it flies.',
      set: 'Place the blue striker with its slider, and tap where you want to aim. Turn the wheel for fine aim, then slide the power and let go.',
    },
    lessons: {
      pot: {
        title: 'Pocket your coins',
        rule: [
          'Each side has nine coins, and the first to pocket them all wins. White breaks. You go on shooting for as long as you pocket a coin of your own.',
        ],
        task: 'Pocket the white coin in the far right corner.',
        done: 'In it goes, and you would shoot again.',
      },
      backward: {
        title: 'Shoot backward too',
        rule: [
          'You may shoot in any direction and hit any piece, also off the frame. The striker always starts on your baseline: clear of the red circles at its ends, or covering one whole.',
        ],
        task: 'Slide onto the left circle, and pocket the coin behind you.',
        done: 'No coin is out of your reach.',
      },
      queen: {
        title: 'Cover the queen',
        rule: [
          'The red queen, with the crown, is worth 3 points. You may go for her once you have pocketed a coin of your own.',
          'To keep her you must cover her: pocket one of your coins with the same stroke or the next. If you miss, she returns to the centre. Nobody may finish before she is covered.',
        ],
        task: 'Pocket the queen on the left, then the white coin on the right.',
        done: 'Covered: the queen is yours.',
      },
      due: {
        title: 'Mind the striker',
        rule: [
          'Pocketing the striker ends your turn and costs a due: one of your pocketed coins returns to the table. If you have none yet, you owe it until you do.',
        ],
        task: 'Just this once, shoot the striker into a pocket.',
        done: 'A white coin came back: that was your due.',
      },
      pace: {
        title: 'Pace matters',
        rule: [
          'Forgiving pockets, as in the lessons above, swallow a coin at any speed. A real pocket needs it to stay over the hole long enough to fall, so a fast coin can hit the corner and rattle out.',
          'Hit no harder than you must: a gentle pot drops from a wider angle, and the striker does not follow it in.',
        ],
        task: 'These pockets are real. Roll the white coin gently into the far right one.',
        done: 'Down it goes. Try it harder, and see what happens.',
      },
      aim: {
        title: 'Aim behind the coin',
        rule: [
          'A coin leaves away from the point where it is hit. Picture the striker touching it on the side opposite the pocket, and aim at the centre of that striker, not at the coin.',
        ],
        task: 'Cut the white coin into the far right pocket.',
        done: 'That is a cut. The thinner it is, the finer your aim must be.',
      },
      choice: {
        title: 'Take the easiest pot',
        rule: [
          'Every pot earns another stroke, so look at all your coins first. The easiest is close to a pocket, with a clear path and little cut.',
          'Think of a miss too. Keep away from opposing coins near a pocket, and with nothing on, play softly: a hard hit may set one up for the next player.',
        ],
        task: 'One white coin is much easier than the others. Pocket it.',
        done: 'Still your turn, with nothing given away.',
      },
      points: {
        title: 'Or play for points',
        rule: [
          'In the points game two, three or four each play for themselves, and anybody may pocket any coin. Black scores 10, white 20, and the queen 50 once any coin covers her. If the striker falls, whatever fell with it returns, and so does your cheapest coin.',
          'The highest score wins, once nobody can catch it. A Quick match ends at 100.',
        ],
        task: 'Pocket the queen on the left, and cover her with the black coin on the right.',
        done: 'That makes 60 points, which show at your edge of the table.',
      },
    },
    topics: {
      scoring: {
        title: 'Scoring',
        points: [
          'The winner of a board scores 1 for each opposing coin left on the table, and 3 more if they covered the queen.',
          'A game goes to 25 points, or to the leader after eight boards, with one more board if level. A match is the best of three games.',
          'The break passes on with each board, and whoever breaks plays white. A break that touches no coin is tried again, three times in all.',
          'Four play as two pairs. Partners sit opposite, and the turn goes anticlockwise.',
        ],
      },
      simple: {
        title: 'Simple rules',
        points: [
          'These are the short rules that Italian clubs teach, and the ones above.',
          'Pocketing the striker or an opposing coin always ends your turn, even along with a coin of your own. Opposing coins stay down.',
          'A last coin that falls before the queen is covered returns, and the turn passes.',
          'Returning coins go as near to the centre as they can, by themselves.',
        ],
      },
      icf: {
        title: 'International rules',
        points: [
          'These follow the Laws of the International Carrom Federation.',
          'A coin of your own keeps the turn, even along with an opposing coin. With the striker it returns, as does a due, but you still shoot again.',
          'Your opponent places your returning coins: inside the outer circle, clear of the centre circle.',
          'Pocketing your last coin with the queen on the table loses the board by 3 points. Pocketing the opponent’s last coin loses it too.',
          'A board gives at most 12 points, and the queen counts for nothing once you have 22.',
        ],
      },
      options: {
        title: 'Pockets and the handicap',
        points: [
          'The simple rules come with forgiving pockets and the international rules with real ones. The options let you choose either.',
          'In a real pocket a piece drops once its centre has been over the hole for 29 ms, the time it takes to fall half its thickness. That figure is an estimate.',
          'With a handicap the weaker side plays with fewer than nine coins, so it has fewer to pocket. The handicap stays with the side when the colours change.',
        ],
      },
      rulings: {
        title: 'Rulings where the Laws are silent',
        points: [
          'A queen pocketed while you owe a due returns and the turn passes, whatever fell with her.',
          'Under the international rules, a queen pocketed with only an opposing coin still waits for her cover.',
          'Under those rules, if both last coins fall after the queen was covered, whoever covered her wins 3 points. The striker falling with the opponent’s last coin gives them 1 more.',
          'A returning coin with no room in the circle takes the nearest free spot.',
          'After 60 strokes in a row that pocket no coin, the board is drawn.',
        ],
      },
      controls: {
        title: 'Controls',
        points: [
          'There are two ways to shoot, and the button beside the striker’s slider switches between them. A touch screen starts with Aim, and a mouse with Pull.',
          'With Aim, tap or drag on the table to aim, and turn the wheel for fine aim. The aim stays set. Slide the power and let go to shoot, or slide it back to cancel.',
          'With Pull, in a game the pull may start anywhere on the table, which helps when there is little room behind the striker. Move slowly for fine aim.',
          'To cancel a pull, return to where the pull began, touch with a second finger, or press Escape.',
          'By keyboard, ← and → slide the striker, and ↑ or ↓ starts to aim forward or backward. Then ← and → turn, ↑ and ↓ set the power, and Enter shoots. Hold Shift for fine steps.',
          'While bots play, tap the table to speed them up, and again to skip to your turn.',
        ],
      },
    },
  },
  {
    howToShoot: {
      pull: 'Fai scorrere lo striker blu sulla tua linea di tiro, tiralo indietro come una fionda e lascialo. Più lo tendi, più parte forte.',
      set: 'Posiziona lo striker blu con il suo cursore e tocca dove vuoi mirare. Gira la rotella per la mira fine, poi fai scorrere la forza e lascia.',
    },
    lessons: {
      pot: {
        title: 'Imbuca le tue pedine',
        rule: [
          'Ognuno ha nove pedine e vince chi le imbuca tutte per primo. La spaccata tocca al Bianco. Continui a tirare finché imbuchi una tua pedina.',
        ],
        task: 'Imbuca la pedina bianca nell’angolo in alto a destra.',
        done: 'Imbucata: ora tireresti ancora.',
      },
      backward: {
        title: 'Si tira anche all’indietro',
        rule: [
          'Puoi tirare in ogni direzione e colpire qualsiasi pedina, anche di sponda. Lo striker parte sempre dalla tua linea di tiro: senza toccare i cerchi rossi alle estremità, oppure coprendone uno per intero.',
        ],
        task: 'Scorri sul cerchio di sinistra e imbuca la pedina dietro di te.',
        done: 'Nessuna pedina è fuori portata.',
      },
      queen: {
        title: 'Conferma la regina',
        rule: [
          'La regina rossa, con la corona, vale 3 punti. Puoi imbucarla dopo aver imbucato almeno una tua pedina.',
          'Per tenerla devi confermarla: imbuca una tua pedina nello stesso tiro o in quello dopo. Se sbagli, torna al centro. Nessuno può chiudere prima che sia confermata.',
        ],
        task: 'Imbuca la regina a sinistra, poi la pedina bianca a destra.',
        done: 'Confermata: la regina è tua.',
      },
      due: {
        title: 'Attenzione allo striker',
        rule: [
          'Imbucare lo striker chiude il turno e costa una penalità: una tua pedina già imbucata torna sul tavolo. Se non ne hai ancora, resti in debito e paghi appena ne imbuchi una.',
        ],
        task: 'Solo per questa volta, manda lo striker in buca.',
        done: 'È rientrata una pedina bianca: ecco la penalità.',
      },
      pace: {
        title: 'Dosa la forza',
        rule: [
          'Le buche facili, come quelle delle lezioni qui sopra, inghiottono una pedina a qualsiasi velocità. In una buca reale deve restare sopra il foro abbastanza da cadere: se è troppo veloce può battere nell’angolo e uscire.',
          'Non tirare più forte del necessario: un tiro dolce entra da un angolo più ampio, e lo striker non segue la pedina in buca.',
        ],
        task: 'Queste buche sono reali. Accompagna piano la pedina bianca in quella in alto a destra.',
        done: 'Imbucata. Riprova più forte e guarda che cosa succede.',
      },
      aim: {
        title: 'Mira dietro la pedina',
        rule: [
          'Una pedina parte dal lato opposto a quello in cui è colpita. Immagina lo striker che la tocca dalla parte opposta alla buca, e mira al centro di quello striker, non alla pedina.',
        ],
        task: 'Taglia la pedina bianca nella buca in alto a destra.',
        done: 'Questo è un taglio. Più è sottile, più la mira deve essere precisa.',
      },
      choice: {
        title: 'Scegli il tiro più facile',
        rule: [
          'Ogni pedina imbucata vale un altro tiro, quindi prima guardale tutte. La più facile è vicina a una buca, con la strada libera e poco taglio.',
          'Pensa anche all’errore. Evita le pedine avversarie vicine a una buca e, se non hai tiri, gioca piano: un colpo forte può prepararne una a chi segue.',
        ],
        task: 'Una pedina bianca è molto più facile delle altre. Imbucala.',
        done: 'Tocca ancora a te, e non hai regalato nulla.',
      },
      points: {
        title: 'Oppure gioca a punti',
        rule: [
          'A punti si gioca in due, tre o quattro, ognuno per sé, e chiunque può imbucare qualsiasi pedina. Le nere valgono 10, le bianche 20, e la regina 50 quando una pedina la conferma. Se cade lo striker, rientra ciò che è caduto con lui, e anche la tua pedina di minor valore.',
          'Vince il punteggio più alto, appena nessuno può più raggiungerlo. Una partita Veloce finisce a 100.',
        ],
        task: 'Imbuca la regina a sinistra, e confermala con la pedina nera a destra.',
        done: 'Sono 60 punti: li vedi sul tuo lato del tavolo.',
      },
    },
    topics: {
      scoring: {
        title: 'Punteggio',
        points: [
          'Chi vince un board, cioè una mano, segna 1 punto per ogni pedina avversaria rimasta sul tavolo, e altri 3 se ha confermato la regina.',
          'La partita va ai 25 punti, o a chi è in testa dopo otto board, con un board in più in caso di parità. L’incontro è al meglio delle tre partite.',
          'La spaccata passa di mano a ogni board, e chi spacca ha il bianco. Se non tocca nessuna pedina si ripete, fino a tre tentativi.',
          'In quattro si gioca a coppie. I compagni siedono di fronte e il turno gira in senso antiorario.',
        ],
      },
      simple: {
        title: 'Regole semplici',
        points: [
          'Sono le regole brevi insegnate nei club italiani, quelle descritte qui sopra.',
          'Imbucare lo striker o una pedina avversaria chiude sempre il turno, anche insieme a una propria pedina. Le pedine avversarie restano in buca.',
          'L’ultima pedina, se cade prima che la regina sia confermata, rientra e il turno passa.',
          'Le pedine che rientrano vanno da sole il più vicino possibile al centro.',
        ],
      },
      icf: {
        title: 'Regole internazionali',
        points: [
          'Seguono il regolamento della federazione internazionale (ICF).',
          'Una tua pedina ti conserva il turno anche insieme a una avversaria. Insieme allo striker rientra, con una penalità, ma tiri ancora.',
          'È l’avversario a posare le tue pedine che rientrano: dentro il cerchio esterno, senza toccare quello centrale.',
          'Chi imbuca la sua ultima pedina con la regina sul tavolo perde il board per 3 punti. Lo perde anche chi imbuca l’ultima pedina avversaria.',
          'Un board vale al massimo 12 punti, e la regina non conta più per chi ne ha già 22.',
        ],
      },
      options: {
        title: 'Buche e handicap',
        points: [
          'Le regole semplici hanno le buche facili, quelle internazionali le buche reali. Nelle opzioni puoi scegliere le une o le altre.',
          'In una buca reale una pedina cade quando il suo centro è rimasto sopra il foro per 29 ms, il tempo di scendere di metà del suo spessore. Il valore è una stima.',
          'Con l’handicap chi è più debole gioca con meno di nove pedine, e quindi ne ha meno da imbucare. Lo conserva anche quando cambia colore.',
        ],
      },
      rulings: {
        title: 'Dove il regolamento tace',
        points: [
          'La regina imbucata mentre si è in debito rientra e il turno passa, qualunque cosa sia caduta con lei.',
          'Con le regole internazionali, la regina imbucata insieme a una sola pedina avversaria resta da confermare.',
          'Con le stesse regole, se le due ultime pedine cadono insieme a regina già confermata, vince 3 punti chi l’ha confermata. Lo striker che cade con l’ultima pedina avversaria dà all’avversario 1 punto in più.',
          'Una pedina che non trova posto nel cerchio va nel punto libero più vicino.',
          'Dopo 60 tiri di fila senza imbucare pedine, il board è pari.',
        ],
      },
      controls: {
        title: 'Comandi',
        points: [
          'Si può tirare in due modi: il pulsante accanto al cursore dello striker passa dall’uno all’altro. Su uno schermo tattile si comincia con Mira, col mouse con Fionda.',
          'Con Mira, tocca o trascina sul tavolo per mirare e gira la rotella per la mira fine. La mira resta ferma. Fai scorrere la forza e lascia per tirare, o torna indietro per annullare.',
          'Con Fionda, in partita puoi tendere il tiro da qualsiasi punto del tavolo: è comodo quando dietro lo striker c’è poco spazio. Muoviti piano per affinare la mira.',
          'Per annullare la fionda, torna al punto di partenza, tocca con un secondo dito o premi Esc.',
          'Con la tastiera, ← e → spostano lo striker, e ↑ o ↓ iniziano a mirare in avanti o all’indietro. Poi ← e → ruotano, ↑ e ↓ regolano la forza e Invio tira. Tieni premuto Maiusc per i passi fini.',
          'Mentre giocano i bot, tocca il tavolo per accelerarli, e di nuovo per saltare al tuo turno.',
        ],
      },
    },
  },
);
